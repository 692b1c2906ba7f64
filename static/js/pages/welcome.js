/** The pages on the way to a table: their ornaments, and a name that is typed only once. */

import { cardElement } from "../cards.js";
import { chipStack } from "../chips.js";
import { findAll } from "../dom.js";

for (const fan of findAll("[data-cards]")) {
  const cards = fan.dataset.cards?.split(" ") ?? [];
  fan.append(...cards.map((card) => cardElement(card === "?" ? null : card)));
}

for (const spot of findAll("[data-chips]")) {
  spot.append(...(spot.dataset.chips?.split(" ") ?? []).map(Number).map(chipStack));
}

const name = document.querySelector("input[name=name]");
if (name instanceof HTMLInputElement) {
  name.value ||= sessionStorage.getItem("name") ?? "";
  name.addEventListener("input", () => sessionStorage.setItem("name", name.value));
}

/** What a page in English has before its modules run: Django's catalog, with no translations. */

const choose = (one, many, count) => (count === 1 ? one : many);

globalThis.django = {
  gettext: (text) => text,
  ngettext: choose,
  pgettext: (_context, text) => text,
  npgettext: (_context, one, many, count) => choose(one, many, count),
};
globalThis.document = { documentElement: { lang: "en" } };

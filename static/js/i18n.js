/**
 * Django's gettext, with each text's `%(name)s` filled in. The page's first script holds the words
 * of its language.
 */

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {(context: string, one: string, many: string, count: number) => string} npgettext
 */

/** @type {Catalog} */
const catalog = Reflect.get(globalThis, "django");

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values) {
  return fill(catalog.gettext(text), values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It is also the value called `count`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  return fill(catalog.ngettext(one, many, count), { count, ...values });
}

/**
 * @param {string} context What tells this text from another with the same English.
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values) {
  return fill(catalog.pgettext(context, text), values);
}

/**
 * One of the server's own texts, or "" if this page is too old to know it.
 * @param {string} key
 * @param {Values} values
 */
export function textOf(key, values) {
  const text = catalog.npgettext("phrase", key, key, Number(values.count ?? 1));
  return text === key ? "" : fill(text, values);
}

/**
 * In one pass, so that a player's name is never read as a placeholder.
 * @param {string} text
 * @param {Values} [values]
 */
function fill(text, values = {}) {
  return text.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(values[name]) : "%"));
}

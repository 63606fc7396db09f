// Sentences and numbers in the page's language. Django's catalogue is loaded before any module.

const catalogue =
  /** @type {{django: {gettext: (text: string) => string, ngettext: (one: string, many: string, count: number) => string}}} */ (
    /** @type {unknown} */ (globalThis)
  ).django;

export const pageLanguage = document.documentElement.lang;

/** The live path knows nothing of cookies or lessons, so its addresses name the language. @param {string} url */
export const inPageLanguage = (url) => `${url}${url.includes("?") ? "&" : "?"}language=${pageLanguage}`;

/** @param {number} value */
export const number = (value, decimals = 0) =>
  value
    .toLocaleString(pageLanguage, { minimumFractionDigits: decimals, maximumFractionDigits: decimals })
    .replace("-", "−");

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} data  A number is written as a whole one.
 */
const filledIn = (sentence, data) =>
  sentence.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const datum = data[name] ?? placeholder;
    return typeof datum === "number" ? number(datum) : datum;
  });

/**
 * @param {string} english  A literal, or words that the server has marked `for_scripts`.
 * @param {Record<string, string | number>} data  For its `{placeholders}`.
 */
export const gettext = (english, data = {}) => filledIn(catalogue.gettext(english), data);

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count  It also fills `{count}`.
 * @param {Record<string, string | number>} data
 */
export const ngettext = (singular, plural, count, data = {}) =>
  filledIn(catalogue.ngettext(singular, plural, Math.abs(count)), { count, ...data });

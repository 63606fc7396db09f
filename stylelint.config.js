// Refuses CSS that one of package.json's browsers would drop.

// What an old browser may go without, since the page still reads and plays. Each plugin has its own names.
const COSMETIC_FEATURES = [
  "css-focus-visible",
  "css-overscroll-behavior",
  "css-paged-media",
  "css-resize",
  "css-touch-action",
];
const COSMETIC_PROPERTIES = ["accent-color", "color-scheme", "overscroll-behavior", "resize", "text-wrap"];
// Every browser on the list has these, some with a prefix, though Baseline dates them later or not at all.
const SUPPORTED_PROPERTIES = ["appearance", "outline", "user-select", "word-break"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features", "stylelint-plugin-use-baseline"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { ignore: COSMETIC_FEATURES, ignorePartialSupport: true },
    ],
    // The first plugin knows only what caniuse.com lists, which leaves out light-dark() and much else.
    "plugin/use-baseline": [
      true,
      {
        available: 2021,
        ignoreAtRules: ["page"],
        ignoreSelectors: ["focus-visible"],
        ignoreProperties: Object.fromEntries(
          [...COSMETIC_PROPERTIES, ...SUPPORTED_PROPERTIES].map((name) => [name, ["/.*/"]]),
        ),
      },
    ],
    "declaration-property-value-disallowed-list": { "/^(align|justify|place)-/": [/safe /] },
  },
};

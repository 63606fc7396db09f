// Refuses JavaScript that one of package.json's browsers cannot run.

import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

// Safari 15.0 has these parts of ES2022.
const SUPPORTED = [
  "class-instance-fields",
  "class-private-fields",
  "class-private-methods",
  "class-static-fields",
  "top-level-await",
];
// What the plugins miss: the DOM's static methods, and properties of objects whose kind they cannot tell.
const TOO_NEW_STATICS = [
  "AbortSignal.any",
  "AbortSignal.timeout",
  "Response.json",
  "URL.canParse",
  "URL.parse",
];
const TOO_NEW_PROPERTIES = [
  "checkVisibility",
  "inert",
  "requestSubmit",
  "showModal",
  "showPicker",
  "showPopover",
  "submitter",
];

export default [
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2021"],
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    // The wake lock is asked for only where it exists.
    settings: { "es-x": { aggressive: true }, polyfills: ["navigator.wakeLock"] },
    rules: {
      ...Object.fromEntries(SUPPORTED.map((feature) => [`es-x/no-${feature}`, "off"])),
      "no-restricted-properties": [
        "error",
        ...TOO_NEW_STATICS.map((name) => name.split(".")).map(([object, property]) => ({ object, property })),
        ...TOO_NEW_PROPERTIES.map((property) => ({ property })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^aria[A-Z]/]",
          message: "Use setAttribute, which every browser obeys.",
        },
        {
          selector: "NewExpression[callee.name=FormData][arguments.length=2]",
          message: "Older browsers ignore the submitter.",
        },
      ],
    },
  },
];

// Holds the CSS to the `browserslist` in package.json. Anything newer belongs inside @supports.

// A browser that lacks one of these loses nothing that the game needs.
const HARMLESS_PROPERTIES = [
  "-webkit-tap-highlight-color",
  "accent-color",
  "break-after",
  "forced-color-adjust",
  "print-color-adjust",
  "scrollbar-width",
  "text-size-adjust",
];
// The data calls these partly supported, and the part that we use works.
const PARTLY_SUPPORTED = ["outline", "paint-order"];
const PROPERTIES = [...HARMLESS_PROPERTIES, ...PARTLY_SUPPORTED];

export default {
  plugins: ["stylelint-browser-compat", "stylelint-plugin-use-baseline"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: {
          features: [
            ...PROPERTIES.map((name) => `properties.${name}`),
            "at-rules.media.forced-colors",
            "at-rules.media.scripting",
            "at-rules.page",
          ],
        },
      },
    ],
    // The rule above misses some newer things, such as light-dark() and nesting. This one catches
    // whatever was not in every browser by the end of 2022, the year of Safari 15.4.
    "plugin/use-baseline": [
      true,
      {
        available: 2022,
        ignoreAtRules: ["container", "page"],
        ignoreProperties: Object.fromEntries([...PROPERTIES, "user-select"].map((name) => [name, ["/^/"]])),
      },
    ],
    // A page mirrors under dir="rtl" only if it uses logical properties. Chrome 100 lacks `scale`,
    // which both plugins miss.
    "property-disallowed-list": ["/(^|-)(left|right)($|-)/", "scale"],
    "declaration-property-value-disallowed-list": { "/^(text-align|float|clear)$/": ["left", "right"] },
  },
};

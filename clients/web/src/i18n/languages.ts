// The languages that the page speaks. Each has a catalogue of its name in src/locales.

/** Each by its BCP 47 tag, with its own name for itself. */
export const LANGUAGES = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  it: "Italiano",
  pl: "Polski",
  "pt-BR": "Português (Brasil)",
  tr: "Türkçe",
  uk: "Українська",
  ar: "العربية",
  ja: "日本語",
  ko: "한국어",
  "zh-Hans": "简体中文",
};

/** English with accents and 40% more letters, for finding text that is untranslated or cut off. */
export const PSEUDO_LANGUAGE = "en-XA";

export type Language = keyof typeof LANGUAGES | typeof PSEUDO_LANGUAGE;

export function isRightToLeft(language: Language): boolean {
  return language === "ar";
}

/** What the browser asks for. Some web views leave the list empty, and give only one language. */
export function browserTags(): readonly string[] {
  const { languages, language } = globalThis.navigator ?? {};
  return languages?.length ? languages : [language ?? ""];
}

/** The first of the wanted tags that the page speaks, whatever its region or script. */
export function bestLanguage(wanted: readonly string[]): Language | undefined {
  const base = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  const spoken = Object.keys(LANGUAGES) as Language[];
  return wanted
    .map((tag) =>
      tag === PSEUDO_LANGUAGE ? tag : spoken.find((language) => base(language) === base(tag)),
    )
    .find(Boolean);
}

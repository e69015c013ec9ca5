import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { TextSizePicker } from "../../access/TextSizePicker";
import { browserLanguage, chooseLanguage, chosenLanguage } from "../../i18n/chosenLanguage";
import { bestLanguage, LANGUAGES } from "../../i18n/languages";
import { Dialog } from "../widgets/Dialog";

const GLOBE_ICON = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18";

/** Opens the picker from a globe, which someone who cannot read the page can still find. */
export function LanguageButton() {
  return (
    <Dialog title={t`Language`} icon={GLOBE_ICON}>
      <LanguagePicker />
      <TextSizePicker />
    </Dialog>
  );
}

/** Each language goes by its own name, so that someone lost in another can find theirs. */
export function LanguagePicker() {
  const failed = useSignal(false);
  const choose = (tag: string) => {
    failed.value = false;
    chooseLanguage(bestLanguage([tag])).catch(() => {
      failed.value = true;
    });
  };
  const language = LANGUAGES[browserLanguage as keyof typeof LANGUAGES] ?? browserLanguage;
  return (
    <div class="language-picker">
      <label class="field">
        <span>{t`Language`}</span>
        <select
          value={chosenLanguage.value ?? ""}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">{t`As the browser: ${language}`}</option>
          {Object.entries(LANGUAGES).map(([tag, name]) => (
            <option key={tag} value={tag} lang={tag}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {failed.value && (
        <p class="error-message" role="alert">
          {t`That language could not be fetched. Reload the page, and try again.`}
        </p>
      )}
      <p class="secondary-text">
        {t`The translations were made by a language model, and no native speaker has reviewed them. To correct one, see “Languages” in the game's manual.`}
      </p>
    </div>
  );
}

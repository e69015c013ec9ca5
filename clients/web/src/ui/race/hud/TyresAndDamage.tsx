import { msg, t } from "@lingui/core/macro";
import { translate } from "../../../i18n/i18n";
import type { Racer } from "../../../net/wireFormat";

const TYRES = { road: msg`Road tyres`, slick: msg`Slick tyres`, rally: msg`Rally tyres` };

/** The car's tyres and damage, in a race that has them. */
export function TyresAndDamage({ racer: { tyres, damage } }: { racer: Racer }) {
  if (!tyres && !damage) return null;
  return (
    <div class="times hud-panel">
      {tyres && (
        <p key={tyres} class="tyres">
          {translate(TYRES[tyres])}
        </p>
      )}
      {damage > 0 && (
        <label class="urgent">
          {t({ message: "Damage", comment: "Noun, beside a meter of the car's damage" })}
          <meter value={damage} />
        </label>
      )}
    </div>
  );
}

// Makes the pseudo-language from the English catalogue.

import type { Messages } from "@lingui/core";

type Token = string | [name: string, kind?: string, forms?: unknown];

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áƀçðéƒĝĥíĵķľɱñóþǫřšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĽṀÑÓÞǪŘŠŢÚṼŴẊÝŽ";
const GROWTH = 0.4;

export function pseudoMessages(english: Messages): Messages {
  return Object.fromEntries(
    Object.entries(english).map(([id, message]) => [id, pseudoTokens(message as Token[])]),
  ) as Messages;
}

function pseudoTokens(tokens: Token[]): Token[] {
  return tokens.map((token) => {
    if (typeof token === "string") return pseudoText(token);
    const [name, kind, forms] = token;
    if (kind !== "plural" && kind !== "selectordinal") return token;
    const changed = Object.entries(forms as object).map(([form, inner]) => [
      form,
      Array.isArray(inner) ? pseudoTokens(inner) : inner,
    ]);
    return [name, kind, Object.fromEntries(changed)];
  });
}

/** Each word grows by repeating its last letters, so long words stay unbroken, as in German. */
export function pseudoText(text: string): string {
  let owed = 0;
  return text.replace(/([^a-z]*)([a-z]+)/gi, (whole: string, before: string, word: string) => {
    owed += whole.length * GROWTH;
    const extra = Math.ceil(owed);
    owed -= extra;
    const longer = word.padEnd(word.length + extra, word.slice(-extra).toLowerCase());
    return before + longer.replace(/./g, (letter) => ACCENTED.charAt(PLAIN.indexOf(letter)));
  });
}

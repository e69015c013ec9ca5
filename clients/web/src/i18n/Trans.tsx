// What the `<Trans>` macro draws: a sentence with elements in it. Lingui's own needs React.

import { type ComponentChildren, cloneElement, type VNode } from "preact";
import { isolated, withValueTags } from "./i18n";

interface Props {
  id: string;
  message?: string;
  values?: Record<string, ComponentChildren>;
  /** The elements that the message calls `<0>`, `<1>` and so on. */
  components?: Record<string, VNode>;
}

const TAG = /<(\w+)\/>|<(\d+)>(.*?)<\/\2>/s;

export function Trans({ values = {}, components = {}, ...descriptor }: Props) {
  const draw = (text: string): ComponentChildren[] => {
    const found = TAG.exec(text);
    if (!found) return [text];
    const [tag, alone = "", pair = "", inside = ""] = found;
    const element = components[alone || pair];
    const value = values[alone];
    return [
      text.slice(0, found.index),
      element && (pair ? cloneElement(element, null, ...draw(inside)) : element),
      typeof value === "string" ? isolated(value) : value,
      ...draw(text.slice(found.index + tag.length)),
    ].filter(Boolean);
  };
  return <>{draw(withValueTags({ ...descriptor, values }))}</>;
}

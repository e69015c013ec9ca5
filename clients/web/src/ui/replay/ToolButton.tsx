import { Icon } from "../widgets/Icon";

interface Props {
  name: string;
  icon: string;
  /** Words beside the icon, which are left out where there is no room. */
  text?: string;
  shortcut?: string;
  primary?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  onClick(event: MouseEvent): void;
}

/** One of the buttons under a replay. Its tooltip gives its name and its key. */
export function ToolButton({ name, icon, text, shortcut, primary, pressed, ...button }: Props) {
  return (
    <button
      type="button"
      class={["icon", text && "with-text", primary && "primary"].filter(Boolean).join(" ")}
      aria-label={name}
      aria-pressed={pressed}
      title={shortcut ? `${name} (${shortcut})` : name}
      {...button}
    >
      <Icon path={icon} />
      {text && <span>{text}</span>}
    </button>
  );
}

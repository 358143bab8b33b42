import type { JSX } from "preact";
import { Action } from "../../page/action.tsx";
import { useStaff } from "./desk.ts";
import { type Call, useMay } from "./roles.ts";

interface Props {
  /** The call that the dialog will make. */
  to: Call;
  label: string;
  look?: "primary" | "danger" | undefined;
  /** The dialog. */
  children: JSX.Element;
}

/** A button that opens a dialog, for those whose role may do what it does. */
export function Offer({ to, label, look, children }: Props): JSX.Element | null {
  const { open } = useStaff();
  const may = useMay();
  return may(to) ? <Action look={`button ${look ?? ""}`} label={`${label}…`} onPress={() => open(children)} /> : null;
}

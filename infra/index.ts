export { Croupier, type CroupierProps } from "./croupier.ts";

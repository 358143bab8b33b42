export { bringBackProtection, isProtection } from "./repair.ts";

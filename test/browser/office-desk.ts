import { readFileSync } from "node:fs";
import { croupier } from "../support/cli.ts";
import { button, text } from "./casino.ts";

const STAFF = { operator: "olga", cashier: "carl", auditor: "aida" };

/** Opens the back office as someone with one role, at a place such as `tables`. */
export function desks(casino) {
  const tokens = {};
  return async (role, place = "floor", options = {}) => {
    tokens[role] ??= (
      await croupier(["token", "--data", casino.data, "--role", role, "--subject", STAFF[role]])
    ).stdout;
    const page = await casino.open(`/office/#token=${tokens[role].trim()}`, options);
    await page.getByRole("search").waitFor();
    await visit(page, place);
    return page;
  };
}

export const visit = (page, place) => page.evaluate((hash) => location.assign(hash), `#/${place}`);
export const link = (within, name) => within.getByRole("link", { name, exact: typeof name === "string" });
export const sheet = (page, name) => page.getByRole("region", { name, exact: true });
export const row = (within, hasText) => within.locator("tbody tr", { hasText });
export const column = (within, name) => within.locator(`td[data-label="${name}"]:not(tfoot *)`);
export const tile = (within, name) => within.locator(`.tiles dt:text-is("${name}") + dd`);

export async function find(page, id) {
  await page.getByLabel("Player, round or transaction id").fill(id);
  await page.keyboard.press("Enter");
}

/** Fields are named by the start of their labels. */
export async function fill(within, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const field = within.getByLabel(new RegExp(`^${label}`));
    if (typeof value === "boolean") await field.setChecked(value);
    else if (await field.evaluate(({ tagName }) => tagName === "SELECT")) await field.selectOption(value);
    else await field.fill(value);
  }
}

/** Fills in the open dialog, and sends it with a double click. */
export async function send(page, fields) {
  await fill(page.getByRole("dialog"), fields);
  await page.locator("dialog [type=submit]").dblclick();
}

/** Does a job through its dialog, and waits until the page says that it is done. */
export async function act(page, offer, fields, done) {
  await (typeof offer === "string" ? button(page, offer) : offer).click();
  await send(page, fields);
  await text(page.locator(".done, dialog .problem")).toContain(done);
}

export async function saved(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  const path = await download.path();
  return { name: download.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

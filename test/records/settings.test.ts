import { generateKeyPairSync } from "node:crypto";
import { afterAll, beforeAll, expect, it } from "vitest";
import { houseAggregate } from "../../domain/books/house.ts";
import { noteSettings } from "../../domain/books/watched-settings.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { settingValues } from "../../functions/core/config/setting-values.ts";
import { parseConfig } from "../../functions/setup.ts";
import { startBackend } from "../support/backend.ts";
import { everything } from "../support/callers.ts";

const newKey = () =>
  generateKeyPairSync("rsa", { modulusLength: 2048 }).publicKey.export({ type: "spki", format: "pem" });
const acme = { protocol: "hub88", operatorId: 1, walletUrl: "http://127.0.0.1/wallet", publicKey: newKey() };
const config = { actionSeconds: 30, platforms: { acme }, webhooks: { crm: { url: "http://127.0.0.1/hunter2" } } };

let backend;
beforeAll(async () => {
  backend = await startBackend({ config });
});
afterAll(() => backend.stop());

async function changesAtStartWith(settings) {
  backend.advance(1);
  const { staff } = await backend.another(settings);
  const events = await everything(staff, "/admin/significant-events?type=setting-changed");
  const fresh = events.filter(({ at }) => Date.parse(at) === backend.clock.now);
  return Object.fromEntries(
    fresh.flatMap(({ before, after }) => Object.entries(after).map(([name, to]) => [name, [before?.[name], to]])),
  );
}

it("records every changed setting with its value before and after, and no other", async () => {
  const changed = {
    ...config,
    actionSeconds: undefined,
    minRoundSeconds: 5,
    realMoneyAdvice: true,
    brand: { name: "Joe’s" },
    defaultStakes: { coinValues: [10] },
    currencies: { EUR: { coinValues: [50] } },
  };
  expect(await changesAtStartWith(changed)).toEqual({
    actionSeconds: [30, 20],
    minRoundSeconds: [0, 5],
    realMoneyAdvice: [false, true],
    "brand.name": [undefined, "Joe’s"],
    "defaultStakes.coinValues": ["[25,100,500]", "[10]"],
    "currencies.EUR.coinValues": [undefined, "[50]"],
  });
  expect(await changesAtStartWith(changed)).toEqual({});
  expect(await changesAtStartWith(config)).toMatchObject({ minRoundSeconds: [5, 0], "brand.name": ["Joe’s", null] });
});

it("records that a key or an endpoint has changed, without the key or the endpoint's path", async () => {
  const changes = await changesAtStartWith({
    ...config,
    platforms: { acme: { ...acme, publicKey: newKey() } },
    webhooks: { crm: { url: "http://127.0.0.1/hook?token=hunter3" } },
  });
  const key = expect.stringMatching(/^sha256:[0-9a-f]{16}$/);
  const url = expect.stringMatching(/^http:\/\/127\.0\.0\.1 sha256:[0-9a-f]{16}$/);
  expect(changes).toEqual({ "platforms.acme.publicKey": [key, key], "webhooks.crm.url": [url, url] });
});

it("claims no change for a setting that an earlier release did not record", () => {
  const inUse = parseConfig({ minRoundSeconds: 5 });
  const noted = (house) => noteSettings(BUILT_IN_GAMES, house, inUse, settingValues(inUse));
  const earlier = noted(houseAggregate.initialState)
    .filter(({ type }) => type === "setting-changed")
    .reduce((house, event) => houseAggregate.evolve(house, event, { at: 0 }), houseAggregate.initialState);
  expect(noted(earlier)).toMatchObject([{ type: "settings-recorded", values: { minRoundSeconds: 5 } }]);
});

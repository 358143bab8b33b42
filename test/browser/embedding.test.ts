import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, describe, expect, it } from "vitest";
import { dice, gameFolder } from "../packages/writing.ts";
import { button, flaws, holdNext, PHONE, ready, text, useCasino } from "./casino.ts";
import { playMachine } from "./hands.ts";

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20" fill="red"/></svg>';

/** One server is two sites: the casino's at `localhost`, and a stranger's at `127.0.0.1`. */
const sites = createServer((request, response) => {
  const isLogo = request.url === "/logo.svg";
  response.setHeader("content-type", isLogo ? "image/svg+xml" : "text/html");
  response.end(isLogo ? LOGO : "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script><body>A site");
}).listen(0, "127.0.0.1");
await once(sites, "listening");
afterAll(() => void sites.close());
const [OWN, STRANGER] = ["localhost", "127.0.0.1"].map((host) => `http://${host}:${sites.address().port}`);

const casino = useCasino({
  gamePackages: [gameFolder().write(dice())],
  frameOrigins: ["https://other.example", OWN],
  currencies: { JPY: {}, mBTC: { decimals: 5 } },
  brand: {
    name: "<b>Acme</b>",
    logo: `${OWN}/logo.svg`,
    colours: { background: "#101030", felt: "#5a1020", accent: "#ffd0a0" },
    termsUrl: `${OWN}/terms`,
    privacyUrl: `${OWN}/privacy`,
  },
});

async function launchUrl({ playerId }, terms) {
  const session = await casino.server.staff.post("/admin/sessions", { playerId, currency: "EUR", ...terms });
  return new URL(session.launchUrl, casino.server.url).href;
}

async function frameIn(page, src) {
  const frame = await page.evaluateHandle(
    (address) =>
      new Promise((loaded) => {
        const element = Object.assign(document.createElement("iframe"), { src: address, width: 1200, height: 700 });
        element.onload = () => loaded(element);
        document.body.append(element);
      }),
    src,
  );
  return frame.contentFrame();
}

function refuseStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

const heard = (page, type) =>
  expect.poll(() => page.evaluate((wanted) => heard.filter((each) => each.type === wanted), type));
const tell = (sender, type) => sender.evaluate((each) => top.frames[0].postMessage({ type: each }, "*"), type);

describe("in a casino's page", () => {
  it("plays the launched game in yen without storage, and talks to its parent alone", async () => {
    const player = await casino.player({ currency: "JPY", balance: 50_000 });
    const links = { lobbyUrl: `${OWN}/lobby`, depositUrl: "acmeapp://cashier" };
    const page = await casino.open(OWN, { before: (blank) => blank.addInitScript(refuseStorage) });
    const game = await frameIn(page, await launchUrl(player, { currency: "JPY", game: "deuces-wild", ...links }));
    await heard(page, "ready").toEqual([
      { source: "croupier", type: "ready", balance: 50_000, meter: 0, currency: "JPY", decimals: 0 },
    ]);
    await text(game.locator(".tabs a")).toBe("Deuces Wild");
    await text(game.locator(".balance")).toBe("¥50,000");

    for (const name of ["Insert ¥500", "Deal"]) await button(game, name).click();
    await tell(page, "pause");
    await text(game.locator(".restrictions")).toContain("The casino has paused the game.");
    await button(game, "Draw").click();
    await ready(game);
    const { id: roundId, paid } = (await player.get("/deuces-wild/machine")).lastRound;
    await heard(page, "round-started").toMatchObject([{ roundId, game: "deuces-wild" }]);
    await heard(page, "round-ended").toMatchObject([{ roundId, status: "settled", staked: 25, paid }]);

    // A stranger's frame in the same page can reach the game's window, and is not listened to.
    await tell(await frameIn(page, STRANGER), "resume");
    await casino.server.staff.post(`${player.walletPath}/deposit`, { amount: 700, reference: "more" });
    await tell(page, "refresh-balance");
    await heard(page, "balance").toContainEqual(expect.objectContaining({ balance: 50_200 }));
    expect(await button(game, "Deal").isEnabled()).toBe(false);
    await tell(page, "resume");
    await expect.poll(() => button(game, "Deal").isEnabled()).toBe(true);

    for (const name of ["Lobby", "Deposit"]) await button(game, name).click();
    await heard(page, "lobby").toMatchObject([{ url: links.lobbyUrl }]);
    await heard(page, "deposit").toMatchObject([{ url: links.depositUrl }]);
    await casino.server.staff.post(`${player.walletPath}/closeSessions`);
    await button(game, "Deal").click();
    await heard(page, "session-expired").toHaveLength(1);
  });

  it("keeps a pause that comes while the game is loading", async () => {
    const page = await casino.open(OWN);
    const held = await holdNext(page, "**/v1/wallet");
    const game = await frameIn(page, await launchUrl(await casino.player(), {}));
    const firstRead = await held();
    await tell(page, "pause");
    await firstRead.continue();
    await text(game.locator(".restrictions")).toContain("The casino has paused the game.");
  });

  it("cannot be framed or commanded by another origin, and the back office by none", async () => {
    const url = await launchUrl(await casino.player(), {});
    const framedBy = async (site, address) => {
      const page = await casino.open(site, { breaches: true });
      return (await frameIn(page, address)).url();
    };
    expect(await framedBy(STRANGER, url)).toBe("chrome-error://chromewebdata/");
    expect(await framedBy(OWN, `${casino.server.url}/office/`)).toBe("chrome-error://chromewebdata/");

    const stranger = await casino.open(STRANGER);
    const [game] = await Promise.all([
      stranger.waitForEvent("popup"),
      stranger.evaluate((address) => {
        window.game = open(address);
      }, url),
    ]);
    await ready(game);
    await stranger.evaluate(() => game.postMessage({ type: "pause" }, "*"));
    await game.locator("[data-bet=ante] .spot-target").click();
    await text(game.locator(".total-bet")).toBe("€5.00");
    await text(game.locator(".restrictions")).toBe("");
    expect(await stranger.evaluate(() => heard)).toEqual([]);
  });

  it("wears the brand, and opens the launched table in the launched language and any currency", async () => {
    const player = await casino.player({ currency: "mBTC", balance: 1_234_567 });
    const table = await casino.openTable({ currency: "mBTC" });
    const terms = { currency: "mBTC", game: "holdem-bonus", tableId: table.id, lang: "es", lobbyUrl: `${OWN}/lobby` };
    const page = await casino.open(await launchUrl(player, terms), { viewport: PHONE });
    await text(page.getByRole("heading", { level: 1 })).toBe("Salon");
    await text(page.locator(".tabs a")).toBe("Hold’em|Mesas comunes");
    await text(page.locator(".balance")).toBe("12,34567 mBTC");
    await text(page.locator(".brand")).toBe("<b>Acme</b>");
    await expect.poll(() => page.locator(".brand img").evaluate((logo) => logo.naturalWidth)).toBe(40);
    expect(await page.locator(".felt").evaluate((felt) => getComputedStyle(felt).backgroundImage)).toContain(
      "rgb(90, 16, 32)",
    );
    expect(await page.getByRole("link", { name: "Privacidad" }).getAttribute("href")).toBe(`${OWN}/privacy`);
    await text(page.locator("footer")).toMatch(/^CondicionesPrivacidadCroupier \d+\.\d+\.\d+$/);
    expect(await flaws(page)).toEqual([]);
    await button(page, "Lobby").click();
    await page.waitForURL(`${OWN}/lobby`);
  });

  it("has each game's pictures for a lobby", async () => {
    const { games } = await casino.server.anyone.get("/games");
    const page = await casino.open(OWN);
    for (const path of games.flatMap(({ game }) => [`${game}/thumb`, `${game}/background`])) {
      const width = await page.evaluate(async (src) => {
        const picture = Object.assign(new Image(), { src });
        await picture.decode();
        return picture.naturalWidth;
      }, `${casino.server.url}/games/${path}.svg`);
      expect(width, path).toBeGreaterThanOrEqual(400);
    }
  });

  it("offers no link that is not a web address", async () => {
    const { token } = await casino.player();
    const page = await casino.open(
      `/#${new URLSearchParams({ token, lobbyUrl: "javascript:void 0", depositUrl: "acmeapp://cashier", game: "constructor" })}`,
    );
    await ready(page);
    expect(await button(page, "Deposit").count()).toBe(0);
    expect(await button(page, "Lobby").count()).toBe(0);
  });

  it("shows one round by itself, asking for nothing else of the player's", async () => {
    const player = await casino.player();
    const round = await playMachine(player);
    const asked = new Set();
    const before = (blank) =>
      blank.on("request", (request) => request.headers().authorization && asked.add(new URL(request.url()).pathname));
    const page = await casino.open(`/#token=${player.token}&round=${round.id}`, { before });
    await text(page.locator(".replay .tiles dd").nth(2)).toBe("€1.25");
    await text(page.locator(".log-check")).toContain("signed log");
    expect([...asked]).toEqual([`/v1/rounds/${round.id}`, "/v1/games", `/v1/rounds/${round.id}/evidence`]);
    expect(await flaws(page)).toEqual([]);
  });
});

it("tells the casino of a round that its bet ends at once", async () => {
  const player = await casino.player();
  const page = await casino.open(OWN);
  const frame = await frameIn(page, `${await launchUrl(player)}&game=dice`);
  await ready(frame);
  await button(frame, /^Play/).click();
  await heard(page, "round-ended").toHaveLength(1);
  const { id: roundId, staked, paid } = (await player.get("/games/dice/table")).lastRound;
  await heard(page, "round-started").toMatchObject([{ roundId, game: "dice" }]);
  await heard(page, "round-ended").toMatchObject([{ roundId, status: "settled", staked, paid }]);
});

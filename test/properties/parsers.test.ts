import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DECK } from "../../domain/cards/card.ts";
import { parseCards } from "../../domain/cards/parse.ts";
import { BadConfig } from "../../functions/core/config/config.ts";
import { readCursor, writeCursor } from "../../functions/core/http/lists.ts";
import { periodFields, periodOf } from "../../functions/core/http/period.ts";
import { keyring } from "../../functions/core/keys/keyring.ts";
import { decodeText } from "../../functions/core/text.ts";
import { parseConfig } from "../../functions/setup.ts";
import { holds } from "./seeded.ts";

const anyText = fc.string({ unit: "binary" });
const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters) });

function orError(kind, read) {
  try {
    return read();
  } catch (error) {
    expect(error).toBeInstanceOf(kind);
    return error;
  }
}

describe("cards", () => {
  const SYMBOLS = { c: "♣♧", d: "♦♢", h: "♥♡", s: "♠♤" };
  const typed = fc.constantFrom(...DECK).chain((card) => {
    const [rank, suit] = card;
    const ranks = fc.constantFrom(rank, rank.toLowerCase(), rank.replace("T", "10"));
    const suits = fc.constantFrom(suit, suit.toUpperCase(), ...SYMBOLS[suit], `${SYMBOLS[suit][0]}\uFE0F`);
    return fc.tuple(ranks, suits, textOf(" ,\t")).map((parts) => ({ card, text: parts.join("") }));
  });

  it("are read in any spelling, with any separators or none", () => {
    holds(300, fc.array(typed, { maxLength: 7 }), (hand) => {
      expect(parseCards(hand.map(({ text }) => text).join(""))).toEqual(hand.map(({ card }) => card));
    });
  });

  it("come out of any text as cards of the deck, one for each suit written, or as a RangeError", () => {
    holds(1000, fc.oneof(anyText, textOf("AKT102sh♠ ,")), (text) => {
      const cards = orError(RangeError, () => parseCards(text));
      if (cards instanceof Error) return;
      expect(DECK).toEqual(expect.arrayContaining(cards));
      expect(cards).toHaveLength(text.normalize("NFKC").match(/[cdhs♣♦♥♠♧♢♡♤]/gi)?.length ?? 0);
    });
  });
});

describe("cursors", () => {
  const keys = keyring({ 0: "a".repeat(32), 100: "b".repeat(32) });
  const list = fc.array(anyText, { maxLength: 3 });
  const issued = fc.record({ at: fc.nat(200_000), list, position: fc.jsonValue() });
  const write = ({ at, list, position }, raiseAlarm = keys) => writeCursor(raiseAlarm, at, list, position);
  const REFUSED = { refused: "invalid-request" };

  it("are safe in a URL, and give back their position under an old key or a new one", () => {
    holds(200, issued, (terms) => {
      expect(encodeURIComponent(write(terms))).toBe(write(terms));
      expect(JSON.stringify(readCursor(keys, terms.list, write(terms)).position)).toBe(JSON.stringify(terms.position));
    });
  });

  it("are refused after any edit", () => {
    holds(500, issued, fc.nat(), fc.nat(2), fc.oneof(anyText, textOf(".01A=")), (terms, place, cut, added) => {
      const cursor = write(terms);
      const at = place % (cursor.length + 1);
      const edited = cursor.slice(0, at) + added + cursor.slice(at + cut);
      fc.pre(edited !== cursor);
      expect(readCursor(keys, terms.list, edited)).toMatchObject(REFUSED);
    });
  });

  it("open no other list, and no other server's", () => {
    holds(200, issued, list, (terms, other) => {
      fc.pre(JSON.stringify(other) !== JSON.stringify(terms.list));
      expect(readCursor(keys, other, write(terms))).toMatchObject(REFUSED);
      expect(readCursor(keys, terms.list, write(terms, keyring({ 0: "c".repeat(32) })))).toMatchObject(REFUSED);
    });
  });
});

describe("periods", () => {
  const moment = fc.integer({ min: Date.parse("1990-01-01"), max: Date.parse("2100-01-01") });
  // Havana and Santiago change their clocks at midnight, and Lord Howe by half an hour.
  const ZONES = ["UTC", "Europe/Malta", "America/Havana", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"];
  const formats = new Map(ZONES.map((timeZone) => [timeZone, new Intl.DateTimeFormat("sv", { timeZone })]));
  const nearAChange = fc
    .tuple(
      fc.constantFrom("2027-03-14", "2027-04-04", "2027-09-05", "2027-10-31", "2027-11-07"),
      fc.integer({ min: -24, max: 24 }),
    )
    .map(([day, hours]) => Date.parse(day) + hours * 3_600_000);

  it("take a day as all of its moments in the report time zone, and no other", () => {
    holds(500, fc.oneof(moment, nearAChange), fc.constantFrom(...ZONES), (at, zone) => {
      const dayAt = (time) => formats.get(zone).format(time);
      const day = periodFields.from.parse(dayAt(at));
      const { from, to } = periodOf({ from: day, to: day }, zone);
      expect([from - 1, from, to, to + 1].map((time) => dayAt(time) === day)).toEqual([false, true, true, false]);
      expect(from <= at && at <= to).toBe(true);
    });
  });

  it("take a time with any offset, however it is spelt, as the same moment", () => {
    const spelling = fc.tuple(fc.constantFrom("T", "t", " "), fc.constantFrom("+", " "), fc.constantFrom(":", ""));
    holds(300, moment, fc.integer({ min: -48, max: 56 }), spelling, (at, quarters, [mark, plus, colon]) => {
      const local = new Date(at + quarters * 900_000).toISOString().slice(0, -1).replace("T", mark);
      const offset = new Date(Math.abs(quarters) * 900_000).toISOString().slice(11, 16).replace(":", colon);
      const text = periodFields.from.parse(`${local}${quarters < 0 ? "-" : plus}${offset}`);
      expect(periodOf({ from: text, to: text }, "Europe/Malta")).toEqual({ from: at, to: at });
    });
  });

  it("refuse a text, or give a whole time within two days of the date that it names", () => {
    const two = (most) => fc.nat(most).map((number) => String(number).padStart(2, "0"));
    const nearly = fc
      .tuple(fc.constantFrom("1969", "2027", "2028", "9999"), two(13), two(32), two(25), two(61), two(25), fc.nat(3))
      .map(
        ([y, m, d, h, min, off, form]) =>
          `${y}-${m}-${d}${["", `T${h}:${min}`, `T${h}:${min}Z`, `T${h}:${min}:${min}-${off}`][form]}`,
      );
    holds(1000, fc.oneof(anyText, { weight: 4, arbitrary: nearly }), (text) => {
      if (!periodFields.to.safeParse(text).success) return;
      const midnight = new Date(text.slice(0, 10));
      expect(midnight.toISOString().slice(0, 10)).toBe(text.slice(0, 10));
      expect(Math.abs(periodOf({ to: text }, "UTC").to - midnight.getTime())).toBeLessThanOrEqual(2 * 86_400_000);
    });
  });
});

describe("the config", () => {
  const defaults = parseConfig({});
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -1, max: 4000 }), fc.boolean());
  const settings = (names) => fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 2 });
  const nested = settings([...Object.keys(defaults.aws), "oidc", "domain", "restored"]).map((aws) => ({ aws }));

  it("is refused with the name of a setting, or is taken as given and reads back the same", () => {
    holds(600, fc.oneof(settings(Object.keys(defaults)), nested), (input) => {
      const config = orError(BadConfig, () => parseConfig(input));
      if (config instanceof Error) return void expect(Object.keys(input)).toContain(config.message.split(/[.:]/)[0]);
      expect(config).toMatchObject(input);
      expect(parseConfig(JSON.parse(JSON.stringify(config)))).toEqual(config);
    });
  });

  it("names any setting that it does not know", () => {
    holds(200, fc.string({ minLength: 1 }), value, (name, setting) => {
      fc.pre(!Object.hasOwn(defaults, name) && name !== "guests");
      expect(() => parseConfig(JSON.parse(JSON.stringify({ [name]: setting })))).toThrow(`${name}: no such setting`);
    });
  });

  it("is the same text in UTF-8, and in UTF-16 with a byte-order mark", () => {
    holds(200, anyText, fc.constantFrom("", "\uFEFF"), (operator, mark) => {
      const text = JSON.stringify({ operator });
      const wide = () => Buffer.from(`\uFEFF${text}`, "utf16le");
      expect([Buffer.from(mark + text), wide(), wide().swap16()].map(decodeText)).toEqual([text, text, text]);
    });
  });
});

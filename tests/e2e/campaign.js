// Reviews every built-in room, which takes minutes of a release build, and checks what is promised of the campaign.
// With RENEW=1 it draws the manual's curve of difficulty again.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BINARY, ROOT, headless } from "./harness/common.js";

/**
 * @typedef {object} Room
 * @property {string} file
 * @property {number} rating
 * @property {Record<"novice" | "practised" | "expert", number>} deaths_to_clear
 * @property {{ column: number, row: number }[]} unused
 */

const LEVELS = join(ROOT, "levels");
const CURVE = join(ROOT, "docs/pictures/curve.svg");
/** The place in a chapter, from 0, of the easier room that follows its first peak. */
const BREATHER = 6;
/** Ratings that are nearer than this are alike. */
const SLACK = 0.3;

const review = spawnSync(BINARY, ["review", LEVELS, "--json"], { encoding: "utf8" });
/** @type {Room[]} */
const rooms = JSON.parse(review.stdout).rooms;
const story = rooms.filter(({ file }) => /^[1-5]-\w+\/(0\d|1[0-2])-/.test(file));
const chapters = [0, 1, 2, 3, 4].map((chapter) => story.slice(chapter * 12, chapter * 12 + 12));
const expert = rooms.filter(({ file }) => file.includes("expert"));

/** @param {Room[]} some */
const mean = (some) => some.reduce((sum, { rating }) => sum + rating, 0) / some.length;

/**
 * Fails with the files of the rooms that are not as they should be.
 * @param {Room[]} some
 * @param {(room: Room, index: number) => boolean} isRight
 */
const assertEvery = (some, isRight) => assert.deepEqual(some.filter((room, index) => !isRight(room, index)).map(({ file }) => file), []);

test("every room is beaten, has no trap and needs what it says", () => {
  const failing = review.status === 0 ? "" : spawnSync(BINARY, ["review", LEVELS], { encoding: "utf8" }).stdout;
  assert.deepEqual([review.status, rooms.length, story.length], [0, 80, 60], failing);
});

test("no helper is unused, unless the room says that it is for the gem or a way back", () => {
  assertEvery(rooms, ({ file, unused }) => {
    const excused = readFileSync(join(LEVELS, file), "utf8").match(/^; (for the gem|way back):.*/gm)?.join(" ").split(" ");
    return unused.every(({ column, row }) => excused?.includes(`${column},${row}`));
  });
});

test("every gem can be had", () => {
  assertEvery(rooms, ({ file }) => headless("solve", join(LEVELS, file), "--gems", "--budget", "120").solved);
});

test("the rating rises through each chapter and from one to the next, with a breather after each peak", () => {
  chapters.forEach((chapter, number) => {
    assertEvery(chapter, ({ rating }, place) => {
      if (place === 0) return number === 0 || rating < chapters[number - 1][11].rating - SLACK;
      return place === BREATHER ? rating < chapter[place - 1].rating - SLACK : rating >= chapter[place - 1].rating - SLACK;
    });
    assertEvery(chapter, ({ rating }) => rating <= chapter[11].rating);
    assert.ok(mean(chapter.slice(0, 6)) < mean(chapter.slice(6)) && mean(chapter) < mean(chapters[number + 1] ?? expert));
  });
});

test("nobody is expected to die too often", () => {
  assertEvery(story.slice(0, 6), (room) => room.deaths_to_clear.novice < 3);
  assertEvery(story, (room) => room.deaths_to_clear.practised < 15);
  assertEvery(rooms, (room) => room.deaths_to_clear.expert < 40);
});

/** A bar for each room, in playing order. */
function curve() {
  const COLOURS = ["#9b8cf0", "#6fbf8a", "#d9a066", "#5fa8d9", "#c9d6f0", "#ff5fa8"];
  const y = (/** @type {number} */ rating) => Math.round(230 - (rating - 1) * 26);
  const scale = [1, 3, 5, 7, 9].map((rating) => `<path d="M30 ${y(rating)}H890" stroke="#35305a"/><text x="12" y="${y(rating) + 4}">${rating}</text>`);
  const groups = [...chapters, expert].flatMap((group, number) => {
    const left = 36 + number * 137;
    const name = group[0].file.replace(/^\d-(\w+).*/, "$1");
    const bars = group.map(({ rating }, place) => `<path d="M${left + place * 11} 232V${y(rating)}h9V232z" fill="${COLOURS[number]}"/>`);
    return [...bars, `<text x="${left}" y="252">${name[0].toUpperCase()}${name.slice(1)}</text>`];
  });
  const start = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 266" font-family="sans-serif" font-size="13" fill="#e6e0f5">`;
  return [start, `<rect width="900" height="266" rx="8" fill="#14122b"/>`, ...scale, ...groups, "</svg>\n"].join("\n");
}

test("the manual shows the curve as it is", () => {
  if (process.env.RENEW) writeFileSync(CURVE, curve());
  assert.ok(readFileSync(CURVE, "utf8") === curve(), "draw it again with RENEW=1");
});

import { expect, test } from "vitest";
import { refereeKit, withoutClashes } from "./strips";

function team(shirt: string, keeper = "#35c4b5") {
  const kit = { shirt, shorts: shirt, socks: shirt, trim: "#ffffff", keeper };
  return { name: "", kit, eleven: [], bench: [] };
}

test("kits that differ are worn as they are", () => {
  const teams = [team("#1f5fd0", "#f0c419"), team("#d8342c")];
  expect(withoutClashes(teams)).toEqual(teams);
});

test("the visitors, a keeper and the referee change where they clash", () => {
  const [home, away] = withoutClashes([team("#101018"), team("#202020", "#000000")]);
  expect([home.kit.shirt, away.kit.shirt, away.kit.trim]).toEqual([
    "#101018",
    "#ffffff",
    "#202020",
  ]);
  expect(away.kit.keeper).toBe("#f0c419");
  expect(refereeKit([home, away]).shirt).toBe("#e0407f");
});

/** All that players are made of, fetched from /stadium/. See docs/reference/stadium.md. */

import type { BufferGeometry } from "three";
import { parseGlb } from "../../stage/glb";
import { request } from "../../wire/api";
import type { Wardrobe } from "../../wire/messages";
import type { Repertoire } from "../moves/actor";
import { bodyOf, type Head, headOf, jointsOf } from "./model";

export interface Outfit extends Repertoire {
  body: BufferGeometry[];
  head: Head;
  /** By the names of the players that have one. */
  photoHeads: Map<string, Head>;
  expressions: string[];
  /** Why a clip or a head of the show's is left out. */
  faults: string[];
}

export async function fetchOutfit(players: string[]): Promise<Outfit> {
  const model = async (path: string) =>
    parseGlb(await (await request(`/stadium/${path}`)).arrayBuffer());
  const [human, answer] = await Promise.all([model("player.glb"), request("/stadium/wardrobe")]);
  const { expressions, moves, heads, faults }: Wardrobe = await answer.json();
  const joints = jointsOf(human);

  const photoHeads = new Map<string, Head>();
  const fetchHead = async (player: string) => {
    const file = heads.find((name) => plain(name) === plain(player));
    if (file === undefined) return;
    try {
      photoHeads.set(
        player,
        await headOf(await model(`heads/${encodeURIComponent(file)}`), joints, expressions),
      );
    } catch (error) {
      faults.push(`The head of ${player} is left out: ${(error as Error).message}`);
    }
  };
  const [body, head] = await Promise.all([
    bodyOf(human, joints),
    headOf(human, joints, expressions),
    ...players.map(fetchHead),
  ]);
  const captured = new Map(moves.map((move) => [move.name, move]));
  return {
    joints,
    captured,
    body,
    head,
    photoHeads,
    expressions: expressions.map(({ name }) => name),
    faults,
  };
}

/** Just its letters and digits, since a file's name cannot hold every sign that a player's can. */
function plain(name: string): string {
  return name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

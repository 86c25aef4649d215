/** The eleven in their formation. Choose one player and then another to swap them. */

import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { ClubSheet, CoachGuide, Instruction, Orders } from "../../wire/messages";
import { byName, type Settings } from "./api";
import { Dial, type Option, Pick, wordsOf } from "./fields";
import { fielded, reshaped } from "./line-up";
import { Skill, spoken } from "./parts";
import { absence } from "./Squad";

export interface Editing {
  guide: CoachGuide;
  sheet: ClubSheet;
  orders: Orders;
  onChange(orders: Orders): void;
}

const MARKINGS =
  "M2 2h64v76H2zM2 14h64M25 14a9 9 0 0 0 18 0a9 9 0 0 0-18 0M14 78V63h40v15M25 78v-5h18v5M27 63a9 9 0 0 1 14 0";

export function Pitch({ shown, ...editing }: Editing & { shown: number[] }) {
  const { guide, sheet, orders, onChange } = editing;
  const [held, hold] = useState<number | null>(null);
  const places = guide.formations[orders.tactics.formation];
  const [formation] = guide.tactics;
  const { kit } = sheet.club;

  function choose(slot: number) {
    if (held !== null && held !== slot) onChange(fielded(orders, shown, held, shown[slot]));
    hold(held === null ? slot : null);
  }

  function reshape(name: Settings[string]) {
    const eleven = reshaped(orders.eleven, places, guide.formations[`${name}`]);
    onChange({ ...orders, eleven, tactics: { ...orders.tactics, formation: `${name}` } });
  }

  return (
    <section class="panel stack" aria-label="Line-up">
      <header>
        <h2>Line-up</h2>
        <Button
          look="quiet"
          onClick={() => onChange({ ...orders, eleven: places.map(() => null), bench: [] })}
        >
          Pick the best eleven
        </Button>
      </header>
      <Pick
        setting={formation}
        options={wordsOf(formation)}
        value={orders.tactics.formation}
        onChange={reshape}
      />
      <div class="pitch" style={{ "--trim": kit.trim }}>
        <svg viewBox="0 0 68 80" preserveAspectRatio="none" aria-hidden="true">
          <path d={MARKINGS} />
        </svg>
        {places.map(({ position, depth, left }, slot) => {
          const member = sheet.squad.find(({ player }) => player.shirt === shown[slot]);
          const name = member?.player.name ?? "Nobody";
          return (
            <button
              key={slot}
              type="button"
              aria-label={`${spoken(position)}: ${name}`}
              aria-pressed={slot === held}
              disabled={!member}
              style={{
                left: `${50 - 44 * left}%`,
                top: `${depth < 0 ? 90 : 74 - 63 * depth}%`,
                "--shirt": slot ? kit.shirt : kit.keeper,
              }}
              onClick={() => choose(slot)}
            >
              <i>{member?.player.shirt}</i>
              {member && <Skill value={member.strength} />}
              <span>{name.split(" ").pop()}</span>
            </button>
          );
        })}
      </div>
      {held === null ? (
        <p class="help">
          Choose a player to replace or instruct him, and then another to swap them.
        </p>
      ) : (
        <SlotSettings {...editing} shown={shown} slot={held} position={places[held].position} />
      )}
    </section>
  );
}

function SlotSettings(props: Editing & { shown: number[]; slot: number; position: string }) {
  const { guide, sheet, orders, onChange, shown, slot, position } = props;
  const shirt = shown[slot];
  const usual: Instruction = { shirt, aggressiveness: "normal", effort: "normal" };
  const told = orders.instructions.find((each) => each.shirt === shirt) ?? usual;
  const others = orders.instructions.filter((each) => each !== told);
  const players = sheet.squad.map((member): Option => {
    const { name, shirt, position } = member.player;
    const facts = [spoken(position), Math.round(member.strength), absence(member)];
    return [shirt, `${shirt} ${name} (${facts.filter(Boolean).join(", ")})`];
  });
  return (
    <div class="settings">
      <Pick
        setting={{
          name: position,
          choices: [],
          help: "If he is out, the best fit player steps in.",
        }}
        options={[[null, "The best fit player"], ...players]}
        value={orders.eleven[slot]}
        onChange={(chosen) => onChange(fielded(orders, shown, slot, chosen as number | null))}
      />
      {guide.instruction
        .filter(({ choices }) => choices.length)
        .map((setting) => (
          <Dial
            key={setting.name}
            setting={setting}
            value={byName(told)[setting.name]}
            onChange={(word) =>
              onChange({
                ...orders,
                instructions: [...others, { ...told, [setting.name]: word }],
              })
            }
          />
        ))}
    </div>
  );
}

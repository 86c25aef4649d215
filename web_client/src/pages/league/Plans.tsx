/** Tactics, training, duties, and changes during a match. */

import { Button } from "../../ui/Button";
import type { Orders, Rule } from "../../wire/messages";
import { byName, type Settings } from "./api";
import { Dial, type Option, Pick, shirtsOf, wordsOf } from "./fields";
import type { Editing } from "./Pitch";
import { spoken } from "./parts";

const SESSIONS = [0, 1, 2];
const NEW_RULE: Rule = { minute: 60, score: "trailing", by: 1, mentality: "attacking" };
const NUMBERS: Record<string, [number, number]> = { minute: [0, 120], by: [1, 9] };

export function Tactics({ guide, orders, onChange }: Editing) {
  return (
    <section class="panel" aria-label="Tactics">
      <h2>Tactics</h2>
      <div class="settings">
        {guide.tactics.slice(1).map((setting) => (
          <Dial
            key={setting.name}
            setting={setting}
            value={byName(orders.tactics)[setting.name]}
            onChange={(word) =>
              onChange({ ...orders, tactics: { ...orders.tactics, [setting.name]: word } })
            }
          />
        ))}
      </div>
    </section>
  );
}

export function Training({ guide, orders, onChange }: Editing) {
  const [sessions, intensity] = guide.training;
  const { training } = orders;
  const options = Object.keys(guide.sessions).map((name): Option => [name, spoken(name)]);

  function plan(at: number, session: Settings[string]) {
    const planned = SESSIONS.map((each) => (each === at ? session : training.sessions[each]));
    onChange({
      ...orders,
      training: {
        ...training,
        sessions: planned.filter(Boolean) as Orders["training"]["sessions"],
      },
    });
  }

  return (
    <section class="panel" aria-label="Training">
      <header>
        <h2>Training</h2>
        <span class="help">{sessions.help}</span>
      </header>
      <div class="settings narrow">
        {SESSIONS.map((at) => {
          const skills = guide.sessions[training.sessions[at]];
          const help = skills ? `Trains ${skills.join(", ")}.` : "Trains nothing.";
          return (
            <Pick
              key={at}
              setting={{ name: `session ${at + 1}`, help, choices: [] }}
              options={[[null, "None"], ...options]}
              value={training.sessions[at]}
              onChange={(session) => plan(at, session)}
            />
          );
        })}
        <Dial
          setting={intensity}
          value={training.intensity}
          onChange={(word) =>
            onChange({ ...orders, training: { ...training, [intensity.name]: word } })
          }
        />
      </div>
    </section>
  );
}

export function Duties({ guide, sheet, orders, onChange }: Editing) {
  return (
    <section class="panel" aria-label="Duties">
      <h2>Duties</h2>
      <div class="settings narrow">
        {guide.duties.map((setting) => (
          <Pick
            key={setting.name}
            setting={setting}
            options={[[null, "The best for it"], ...shirtsOf(sheet.squad)]}
            value={byName(orders.duties)[setting.name]}
            onChange={(shirt) =>
              onChange({ ...orders, duties: { ...orders.duties, [setting.name]: shirt } })
            }
          />
        ))}
      </div>
    </section>
  );
}

function summary({ minute, score, by, ...changes }: Rule): string {
  const margin = score !== "level" && by > 1 ? ` by ${by}` : "";
  const set = Object.entries(changes).filter(([, value]) => value !== null);
  const what = set.map(([name, value]) => `${name} ${value}`.replace(/_/g, " ")).join(", ");
  return `From minute ${minute}${score === "any" ? "" : `, if ${score}${margin}`}: ${what}`;
}

export function Rules({ guide, sheet, orders, onChange }: Editing) {
  const { rules } = orders;
  const keep = (kept: Rule[]) => onChange({ ...orders, rules: kept });
  const fields = guide.rule.map((setting) => {
    const { name, choices } = setting;
    const help = setting.help || (guide.tactics.find((each) => each.name === name)?.help ?? "");
    const [low, high] = NUMBERS[name] ?? [0, -1];
    const numbers = Array.from(
      { length: high - low + 1 },
      (_, at): Option => [low + at, `${low + at}`],
    );
    const listed = choices.length ? wordsOf(setting) : shirtsOf(sheet.squad);
    const optional: Option[] = name === "score" ? listed : [[null, "No change"], ...listed];
    return { setting: { ...setting, help }, options: numbers.length ? numbers : optional };
  });
  return (
    <section class="panel" aria-label="During the match">
      <header>
        <h2>During the match</h2>
        <span class="help">Where two rules set the same thing, the later one wins.</span>
        <Button
          icon="plus"
          label="Add a rule"
          disabled={rules.length >= guide.most_rules}
          onClick={() => keep([...rules, NEW_RULE])}
        />
      </header>
      {rules.map((rule, at) => (
        <details key={at}>
          <summary>{summary(rule)}</summary>
          <div class="settings narrow">
            {fields.map((field) => (
              <Pick
                key={field.setting.name}
                {...field}
                value={byName(rule)[field.setting.name]}
                onChange={(value) =>
                  keep(
                    rules.map((each, n) =>
                      n === at ? { ...each, [field.setting.name]: value } : each,
                    ),
                  )
                }
              />
            ))}
          </div>
          <Button icon="trash" onClick={() => keep(rules.filter((_, n) => n !== at))}>
            Remove this rule
          </Button>
        </details>
      ))}
    </section>
  );
}

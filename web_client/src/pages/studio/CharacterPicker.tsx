import { useMemo } from "preact/hooks";
import { pickFiles } from "../../desk/files";
import { needsTeaching } from "../../desk/state";
import { StageView } from "../../stage/StageView";
import { Icon } from "../../ui/Icon";
import { digitOf, useShortcuts } from "../../ui/shortcuts";
import { useHeight } from "../../ui/use-height";
import { theShow } from "../../ui/use-show";
import type { CastMember } from "../../wire/messages";
import { Portrait } from "./Portrait";

function schooling({ kind, taught }: CastMember): string {
  if (kind !== "puppet") return "Needs no teaching";
  return taught ? "Taught" : "Not taught yet";
}

export function CharacterPicker({
  cast,
  performer,
  onPick,
}: {
  cast: CastMember[];
  performer: number;
  onPick(member: CastMember): void;
}) {
  useShortcuts((event) => {
    const member = cast[Number(digitOf(event)) - 1];
    if (member) onPick(member);
  });
  const [header, top] = useHeight<HTMLElement>();
  const [cards, bottom] = useHeight<HTMLDivElement>();
  const insets = useMemo(() => ({ top, bottom }), [top, bottom]);
  return (
    <div class="picker">
      <StageView show={theShow()} figures only={performer} insets={insets} />
      <header ref={header}>
        <h1>Who will you play?</h1>
        <p>Pick a character. It shows you a few poses, and you answer each with one of your own.</p>
      </header>
      <div class="characters" ref={cards}>
        {cast.map((member) => (
          <button key={member.id} type="button" class="character" onClick={() => onPick(member)}>
            <Portrait member={member} side={280} />
            <span class="name">{member.name}</span>
            <span class={needsTeaching(member) ? "caption" : "caption state live"}>
              {schooling(member)}
            </span>
          </button>
        ))}
        <button type="button" class="character own" onClick={pickFiles}>
          <span class="portrait">
            <span class="emblem">
              <Icon name="plus" />
            </span>
          </span>
          <span class="name">Your own</span>
          <span class="caption">A model or a portrait</span>
        </button>
      </div>
    </div>
  );
}

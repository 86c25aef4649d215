import { Button } from "../ui/Button";
import { useShowState } from "../ui/use-show";
import { takes } from "../wire/api";
import type { CastMember } from "../wire/messages";
import { download } from "./download";
import { needsTeaching } from "./state";

const MOTION_FORMATS = ["bvh", "c3d", "trc", "csv"];
const MESH_FORMATS = ["glb", "npz"];
const RIG_FORMATS = ["bvh", ...MESH_FORMATS];

/** A take as the performer's motion, or as any character that can perform plays it. */
export function ExportChoices({ take }: { take: string }) {
  const able = useShowState().scene.cast.filter((member) => !needsTeaching(member));
  return (
    <div class="exports">
      {[undefined, ...able].map((member) => (
        <fieldset
          key={member?.id ?? "motion"}
          class="setting"
          aria-label={member?.name ?? "Motion"}
        >
          <span class="name">{member?.name ?? "Motion"}</span>
          <span class="row">
            {(member?.rig ? RIG_FORMATS : member ? MESH_FORMATS : MOTION_FORMATS).map((format) => (
              <Button key={format} onClick={() => save(take, format, member)}>
                {format.toUpperCase()}
              </Button>
            ))}
          </span>
        </fieldset>
      ))}
      <div class="setting">
        <span class="name">The file itself</span>
        <a class="button plain" href={takes.url(take)} download={take}>
          Download
        </a>
      </div>
    </div>
  );
}

function save(take: string, format: string, member?: CastMember): Promise<void> {
  const name = `${take.replace(/\.[^.]+$/, "")}${member ? `-${member.name}` : ""}.${format}`;
  return download(name, takes.export(take, format, member?.id));
}

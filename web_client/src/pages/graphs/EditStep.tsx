/** Step 5: the chosen node or edge, and where it leads. */

import { Button } from "../../ui/Button";
import { useStore } from "../../ui/store";
import { graphs } from "./api";
import type { StepProps } from "./fields";
import { change, deletePiece, piece } from "./state";

export function EditStep({ sheet }: StepProps) {
  const chosen = useStore(piece);
  const network = sheet.networks.find(({ name }) => name === chosen?.group);
  const edge = network?.edges.find(({ id }) => chosen?.kind === "edge" && id === chosen.id);
  const node = edge?.source ?? chosen?.id;
  const named = (id?: number) => {
    const found = network?.nodes.find((each) => each.id === id);
    return found ? `${found.clip}, ${found.start} to ${found.stop}` : "";
  };
  const tidy = () => change(null, "It was not tidied", () => graphs.place({ places: {} }));
  return (
    <>
      {chosen && network ? (
        <>
          <h3>{named(node)}</h3>
          <span class="caption">Ways out. Choose one to see it.</span>
          <div class="items">
            {network.edges
              .filter(({ source }) => source === node)
              .map(({ id, target, blended, distance }) => (
                <button
                  key={id}
                  type="button"
                  class="item"
                  aria-pressed={id === edge?.id}
                  onClick={() => piece.set({ ...chosen, kind: "edge", id })}
                >
                  <span class="name file">{named(target)}</span>
                  <span class="caption">
                    {blended ? `${(100 * distance).toFixed(1)} cm` : "plays on"}
                  </span>
                </button>
              ))}
          </div>
          <Button icon="trash" title="Or press Delete" onClick={deletePiece}>
            Delete the {chosen.kind}
          </Button>
        </>
      ) : (
        <p>Each clip is a lane, and each arc a transition. Scroll to zoom.</p>
      )}
      <div class="row halves">
        <Button disabled={!Object.keys(sheet.places).length} onClick={tidy}>
          Tidy up
        </Button>
        <Button
          disabled={!sheet.deleted}
          onClick={() => change("Generating", "Nothing came back", graphs.restore)}
        >
          Restore {sheet.deleted || ""}
        </Button>
      </div>
    </>
  );
}

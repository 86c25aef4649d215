/** A question that must be answered before anything else is done. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { Store, useStore } from "./store";

/** Draws more ways to answer than the buttons give. */
type Choices = (answer: (given: string) => void) => ComponentChildren;

interface Asked {
  title: string;
  text: string;
  answers: string[];
  choices?: Choices;
  /** Whether there is nothing to cancel. */
  final?: boolean;
  settle(answer: string | null): void;
}

const asked = new Store<Asked | null>(null);

/** Resolves with one of `answers`, the last of which is the advised one, or null for Cancel. */
export function ask(
  title: string,
  text: string,
  answers: string[],
  choices?: Choices,
): Promise<string | null> {
  return open({ title, text, answers, choices });
}

/** Resolves when it has been read. */
export async function inform(title: string, text: string, more: () => ComponentChildren) {
  await open({ title, text, answers: ["Done"], choices: more, final: true });
}

function open(question: Omit<Asked, "settle">): Promise<string | null> {
  asked.value?.settle(null);
  return new Promise((settle) => asked.set({ ...question, settle }));
}

export function Question() {
  const question = useStore(asked);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (question && !dialog.current?.open) dialog.current?.showModal();
  }, [question]);
  if (!question) return null;

  const { title, text, answers, choices, final, settle } = question;
  const answer = (given: string | null) => {
    dialog.current?.close(); // Gives the focus back.
    asked.set(null);
    settle(given);
  };
  return (
    <dialog ref={dialog} aria-label={title} onCancel={() => answer(null)}>
      <h2>{title}</h2>
      <p>{text}</p>
      {choices?.(answer)}
      <div class="row">
        {!final && (
          <Button look="quiet" onClick={() => answer(null)}>
            Cancel
          </Button>
        )}
        {answers.map((given, i) => (
          <Button
            key={given}
            look={i === answers.length - 1 ? "primary" : "plain"}
            onClick={() => answer(given)}
          >
            {given}
          </Button>
        ))}
      </div>
    </dialog>
  );
}

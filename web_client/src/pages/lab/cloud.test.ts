import { expect, test } from "vitest";
import { meant } from "./cloud";

test("a typed name finds the picked subject's marker, in any letter case", () => {
  const names = ["Ann:LKNE", "Bo:LKNE", "Bo:RKNE"];
  expect(meant("lkne", names, "Bo:RKNE")).toBe("Bo:LKNE");
  expect(meant("ann:lkne", names, "Bo:RKNE")).toBe("Ann:LKNE");
  expect(meant("LKNE", names)).toBe("LKNE");
  expect(meant("", names, "Bo:RKNE")).toBe("");
});

import { expect, test } from "vitest";
import { Refusal } from "../src/net/httpApi";
import { failureWording } from "../src/ui/solo/failureWording";

test("a link that was cut off is not tried again, and a full server is", () => {
  expect(failureWording(new Refusal("malformed", "ghost is 'chall'")).retry).toBeUndefined();
  expect(failureWording(new Refusal("busy", "the server is full"))).toEqual({
    text: "The server is full.",
    retry: "Try again",
  });
});

test("a drive that has closed speaks of no room or code", () => {
  const { text, retry } = failureWording(new Refusal("no_room", "no room has that code"));
  expect(text).not.toMatch(/room|code/);
  expect(retry).toBe("Drive again");
});

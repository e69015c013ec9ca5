import "./fakeBrowser";
import { expect, test } from "vitest";
import { guestDeviceIds, setGuestDeviceIds } from "../src/input/devices";
import { RoomSession } from "../src/net/roomSession";
import { nextSocket } from "./fakeBrowser";

type Person = [person: number, name: string, seat: number | null];

function welcome(people: Person[], controller = false) {
  return {
    ...{ type: "welcome", token: "secret", member: 0, controller, extra_sockets: 2 },
    seats: people.flatMap(([, , seat]) => seat ?? []),
    people: people.map(([person, name, seat]) => ({ person, name, seat })),
  };
}

async function joined(...people: Person[]) {
  const details = { name: "Sam", password: "", controller: false, screen: false };
  const session = new RoomSession("ABCDE", { ...details, role: "driver" });
  const socket = (await nextSocket()).accept();
  socket.say(welcome(people));
  return { session, socket };
}

test("a row is this page's by its person, whoever had the seat or has the name", async () => {
  const { session, socket } = await joined([5, "Sam", 1], [6, "Bo", null]);
  const racers = [
    { name: "Sam", seat: 1, person: 2 },
    { name: "Bo", seat: 0, person: 6 },
    { name: "Crumb", seat: null, person: null },
  ];
  socket.say({ type: "race", racers });
  expect([session.myRows.value, session.ownRows.value]).toEqual([[], [1]]);
});

test("after a long absence it joins afresh, as renamed and as the controller it became", async () => {
  const { socket } = await joined([0, "Sam", 0]);
  socket.say(welcome([[0, "Zed", 0]], true));
  socket.close();
  const next = (await nextSocket()).accept();
  next.say({ type: "error", code: "bad_token", message: "" });
  expect(next.sent).toMatchObject(
    ["secret", null].map((token) => ({ type: "join", name: "Zed", controller: true, token })),
  );
});

test("the number that told two Sams apart is not sent back as a name", async () => {
  const { socket } = await joined([1, "Sam 2", 1]);
  socket.close();
  expect((await nextSocket()).accept().sent).toMatchObject([{ name: "Sam" }]);
});

test("whoever gets their seat back gets their keys back", async () => {
  const [ada, bo]: Person[] = [
    [0, "Ada", 0],
    [1, "Bo", 1],
  ];
  setGuestDeviceIds(["keys 2"]);
  const { socket } = await joined(ada, bo);
  socket.say(welcome([[0, "Ada", null], bo]));
  socket.say({ ...welcome([ada, bo]), seats: [1, 0] });
  expect(guestDeviceIds(2)).toEqual(["keys 0"]);
});

test("a refused request is only a toast, but being replaced ends the session", async () => {
  const { session, socket } = await joined([0, "Sam", 0]);
  socket.say({ type: "error", code: "not_available", message: "that colour is taken" });
  expect(session.toast.value?.text()).toBe("That colour is taken.");
  expect(session.endedBy.value).toBeNull();
  socket.say({ type: "error", code: "replaced", message: "" });
  expect(session.endedBy.value?.code).toBe("replaced");
  expect(await nextSocket()).toBe(socket);
});

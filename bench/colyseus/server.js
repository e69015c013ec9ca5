// A Colyseus room at its cheapest: three integer fields a car, written once a patch, raw bytes
// for input, and no physics at all.

import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const DRIVE = 1;

const Car = schema({ x: t.int32(), y: t.int32(), heading: t.uint16() }, "Car");
const State = schema({ cars: t.map(Car) }, "State");

class RaceRoom extends Room {
  maxClients = 8;
  patchRate = 15; // its timer counts whole milliseconds and drifts: at 16 it falls short of 60 Hz
  state = new State();
  drivers = [];

  onCreate() {
    this.onMessageBytes(DRIVE, (client, bytes) => {
      client.userData.steer = bytes[2];
    });
  }

  onJoin(client) {
    client.userData = { car: new Car({ x: 0, y: 0, heading: 0 }), steer: 0 };
    this.drivers.push(client.userData);
    this.state.cars.set(client.sessionId, client.userData.car);
  }

  onBeforePatch() {
    for (const { car, steer } of this.drivers) {
      car.x += 500;
      car.y += 300;
      car.heading = (car.heading + steer + 1) & 0xffff;
    }
  }
}

const transport = new WebSocketTransport();
const server = defineServer({ transport, greet: false, rooms: { race: defineRoom(RaceRoom) } });
await server.listen(0, "127.0.0.1");
console.log(JSON.stringify({ url: `http://127.0.0.1:${transport.server.address().port}/` }));

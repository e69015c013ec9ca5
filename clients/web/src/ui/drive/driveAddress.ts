import { goTo, type Query } from "../pageAddress";

/** What `?drive` asks for. The server chooses whatever is left out. */
export interface DriveAddress {
  table: string;
  route?: string;
  car?: string;
  ghost?: string;
}

export function readDriveAddress(): DriveAddress {
  const query = new URLSearchParams(location.search);
  const [route, car, ghost] = ["route", "car", "ghost"].map((key) => query.get(key) || undefined);
  return { table: query.get("drive") ?? "", route, car, ghost };
}

export function driveQuery({ table, route, car, ghost }: DriveAddress): Query {
  return { drive: table, route, car, ghost };
}

/** The room follows the address, so a reload or a copied link has the same ghost and car. */
export function changeDrive(changes: Partial<DriveAddress>): void {
  goTo(driveQuery({ ...readDriveAddress(), ...changes }), true);
}

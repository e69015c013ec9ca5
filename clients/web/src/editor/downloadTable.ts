import { downloadFile } from "../downloadFile";
import { type TableFile, titled, titleOf } from "./table/tableFile";

/** Saves the table as indented JSON, with each list of numbers kept on one line. */
export function downloadTable(table: TableFile): void {
  const markNumberList = (_: string, value: unknown) =>
    Array.isArray(value) && value.every((each) => typeof each === "number")
      ? `\u0000${value.join(", ")}\u0000`
      : value;
  const text = JSON.stringify(titled(table), markNumberList, 2).replace(
    /"\\u0000([-+\de., ]*)\\u0000"/g,
    "[$1]",
  );
  const name = titleOf(table).replace(/[^\p{L}\p{N}]+/gu, "-") || "table";
  downloadFile(`${name}.json`, new Blob([`${text}\n`], { type: "application/json" }));
}

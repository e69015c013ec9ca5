import { defineConfig } from "vite";

const server = "http://127.0.0.1:8000";

export default defineConfig({
  base: "./", // so that the page works under any path
  build: {
    outDir: "../../server/turbo_server/web/static",
    target: ["chrome87", "safari15", "firefox115"],
    emptyOutDir: true,
    assetsInlineLimit: 0,
  },
  server: { proxy: { "/api": { target: server }, "/ws": { target: server, ws: true } } },
});

// Loaded before a function's code. On AWS a wallet must be at a public https address, and a test's is neither. So the
// network is replaced: https://localhost is the plain server on that port, and no other https host can be reached.
import http from "node:http";
import https from "node:https";
import { syncBuiltinESMExports } from "node:module";

https.request = (url, options, onAnswer) => {
  if (url.hostname !== "localhost") throw new Error(`A test cannot reach ${url.hostname}`);
  return http.request(`http://127.0.0.1:${url.port}${url.pathname}${url.search}`, options, onAnswer);
};
syncBuiltinESMExports();

// Calls to the server. Their addresses are relative, so the page works behind a proxy's path prefix.
import { state } from "./state.js";

// The server prints its address with the token. That is kept, and taken out of the address and the history.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  state.token = given;
  history.replaceState(history.state, "", location.pathname + location.hash);
}

// A list becomes a repeated parameter, and an empty value is left out.
export const encoded = (parameters) =>
  new URLSearchParams(
    Object.entries(parameters).flatMap(([name, values]) =>
      [values]
        .flat()
        .filter(Boolean)
        .map((value) => [name, value]),
    ),
  );

// Throws an error with the server's message and `status`.
export async function call(path, { headers, ...options }) {
  const token = state.token ? { "X-Sanaphor-Token": encodeURIComponent(state.token) } : {};
  const response = await fetch(path, { method: "POST", headers: { ...headers, ...token }, ...options }).catch(
    (error) => {
      throw error.name === "AbortError"
        ? error
        : new Error("the server does not answer; check that it is still running");
    },
  );
  if (response.ok) return response;
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  const message = isOurs ? await response.text() : `the server answers with status ${response.status}; try again`;
  throw Object.assign(new Error(message), { status: response.status });
}

export const post = (name, parameters = {}, signal) => call(`api/${name}`, { body: encoded(parameters), signal });

export const ask = async (name, parameters, signal) => (await post(name, parameters, signal)).json();

export const sparql = (query, signal) =>
  call("sparql", {
    body: encoded({ query }),
    headers: { Accept: "application/sparql-results+json, text/turtle" },
    signal,
  });

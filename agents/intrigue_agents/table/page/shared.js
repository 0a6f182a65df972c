export const $ = (id) => document.getElementById(id);
export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** An element. Children that are strings stay text. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Call the server. A refusal throws its words, with its `status`. */
export async function call(path, token, body) {
  const request = { headers: token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : {} };
  if (body) {
    Object.assign(request, { method: "POST", body: JSON.stringify(body) });
    request.headers["Content-Type"] = "application/json";
  }
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const words = answer.error ?? "The server failed. Its terminal says why.";
  throw Object.assign(new Error(words), { status: response.status });
}

export function announce(words) {
  $("notice").textContent = words;
  $("notice").hidden = !words;
}

export const complain = (error) => announce(error.message);
$("notice").onclick = () => announce("");

/** A spec's options in words: "mission=pact,players=3" is "pact, 3 players". */
export function variantName(spec) {
  const words = (option) => {
    const [key, value] = option.split("=");
    if (key === "players") return `${value} players`;
    return key === "mission" || key === "length" ? value : `${key} ${value}`;
  };
  return spec.includes(":") ? spec.slice(spec.indexOf(":") + 1).split(",").map(words).join(", ") : "";
}

export function gameName(spec) {
  const name = spec.split(":")[0].replace(/_v\d+$/, "");
  return name === "redacted" ? "[redacted]" : capital(name.replaceAll("_", " "));
}

export const badge = (seat) => make("span", { className: `badge seat-${seat}` }, String(seat));

/** A sentence in which each player stands out, with the reader marked. */
export function sentence(words, me) {
  return words.split(/([Pp]layer [0-7]\b(?:'s)?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const seat = Number(part.match(/\d/)[0]);
    const your = part.startsWith("P") ? "Your" : "your";
    const mine = part.endsWith("s") ? your : `${part} (you)`;
    return make("b", { className: `who seat-${seat}` }, seat === me ? mine : part);
  });
}

// Stepping through a recorded game.
import { $, call, complain, make, pause, sentence } from "./shared.js";
import { offerRules, show, showOpinion, spots } from "./show.js";

const STEP_MS = 900;
let token;
let timer = null;

/** A task that is never run twice at once, and runs once more if it was asked for meanwhile. */
function latest(task) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    for (running = true; wanted; ) {
      wanted = false;
      await task().catch(complain);
    }
    running = false;
  };
}

let shown = null;

const consult = latest(async () => {
  await pause(100);
  const [about, agent] = [shown, $("adviser").value];
  if (!about.played || !agent) return $("opinion").replaceChildren();
  const query = new URLSearchParams({ step: about.step, agent });
  const opinion = await call(`replay/opinion?${query}`, token);
  if (about === shown) showOpinion(`The agent ${agent} would`, opinion, about.played.action);
});

function render(message) {
  const { step, last_step: last, played, mover } = (shown = message);
  show(message);
  $("slider").max = last;
  $("step").textContent = `${step} of ${last}`;
  let words = played ? `Player ${mover} chooses to ${played.label}.` : `Player ${mover} is to move.`;
  if (mover === null) words = "";
  $("prompt").replaceChildren(...sentence(words, message.seat));
  $("opinion").replaceChildren();
  for (const { element, actions } of spots()) {
    element.classList.toggle("hinted", actions.includes(played?.action));
  }
  consult();
}

const refresh = latest(async () => {
  const seat = $("chair").value && `&seat=${$("chair").value}`;
  render(await call(`replay?step=${$("slider").value}${seat}`, token));
});

function stepBy(steps) {
  $("slider").valueAsNumber += steps;
  if (timer && $("slider").value === $("slider").max) toggle();
  refresh();
}

function toggle() {
  timer = timer ? clearInterval(timer) : setInterval(() => stepBy(1), STEP_MS);
  $("autoplay").textContent = timer ? "Pause" : "Play";
}

export async function openReplay(replayToken, seat) {
  token = replayToken;
  const first = await call(`replay?${new URLSearchParams(seat ? { seat } : {})}`, token);
  const seats = Array.from({ length: first.players }, (_, n) => new Option(`player ${n}`, n));
  $("chair").append(new Option("the referee", ""), ...seats);
  $("chair").value = seat ?? "";
  $("transport").hidden = false;
  $("table").dataset.state = "replay";
  $("slider").oninput = $("chair").onchange = refresh;
  $("adviser").onchange = consult;
  $("previous").onclick = () => stepBy(-1);
  $("next").onclick = () => stepBy(1);
  $("autoplay").onclick = toggle;
  addEventListener("keydown", (event) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (steps && !event.target.matches("input, select")) stepBy(steps);
  });
  render(first);
  const { agents, rules } = await call("replay/about", token);
  offerRules(rules);
  $("adviser").append(...agents.map((name) => new Option(name)), make("option", { value: "" }, "none"));
  consult();
}

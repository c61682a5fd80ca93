// Plays the frames that trace_html.c packs.
"use strict";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const HIGHLIGHTS = [ "", "shark", "path", "collision" ];
const [NOT_A_PRINT, PRINT_IS_ABSENT, PRINT_DIFFERS] = [ 0, 1, 3 ];

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function append(parent, tag, className = "", text = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.className = className;
    element.textContent = text;
    return element;
}

function unpackViews(text) {
    const views = [];
    let index = 0;
    let scale = 1;
    for (const character of text) {
        const digit = DIGITS.indexOf(character);
        index += (digit % 32) * scale;
        scale *= 32;
        if (digit < 32) {
            views.push(data.views[index]);
            index = 0;
            scale = 1;
        }
    }
    return views;
}

// A frame's `age` counts how often smell has aged since the start.
function unpackFrames(packed) {
    let age = 0;
    return packed.map(([ step, phase, event, agesSmell, changes ]) => ({
                          step,
                          phase : data.texts[phase],
                          event : data.texts[event],
                          age : age += agesSmell,
                          changes : unpackViews(changes),
                      }));
}

// Looks back from the frame for the latest change to each cell.
function boardAt(frames, index) {
    const board = new Array(data.side * data.side).fill(null);
    for (let i = index; i >= 0; i--) {
        for (const view of frames[i].changes) {
            if (board[view[0]])
                continue;
            const [cell, words, owner, smellLeft, highlight, oddSmell, printing, prints] = view;
            const left = smellLeft - (frames[index].age - frames[i].age);
            const smell = oddSmell || (left > 0 ? `${owner || ""}~${left}` : "");
            board[cell] = {words, highlight, smell, printing, prints};
        }
    }
    return board.map((cell) =>
                         cell || {words : "", highlight : 0, smell : "", printing : NOT_A_PRINT});
}

function buildPanel(run, index) {
    const section = append(byId("runs"), "section");
    const name = index === 0 ? "Right" : run.mistakes.length ? `Wrong (${run.name})` : run.name;
    const result = run.result ? `: gives ${run.result}` : "";
    append(section, "h3", "", run.mistakes.length ? `Wrong${result}` : name + result).title = name;
    const scroller = append(section, "div", "scroller");
    scroller.tabIndex = 0;
    const table = append(scroller, "table");
    const cells = [];
    for (let row = 0; row <= data.side; row++) {
        const line = append(table, "tr");
        append(line, "th", "", row || "");
        for (let column = 1; column <= data.side; column++) {
            if (row === 0) {
                append(line, "th", "", column);
                continue;
            }
            const box = append(line, "td");
            const inside = append(box, "div");
            const place = cells.length;
            for (const event of ["mousemove", "click"])
                box.addEventListener(event, () => choose(place));
            cells.push({
                box,
                inside,
                words : append(inside, "span", "words"),
                smell : append(inside, "span", "smell")
            });
        }
    }
    scroller.addEventListener("scroll", () => followScroll(scroller));
    const event = append(section, "p", "event");
    return {name, run, section, scroller, event, cells, frames : unpackFrames(run.frames)};
}

const panels = data.runs.map(buildPanel);
const timeline = panels.map((panel) => panel.frames).sort((a, b) => b.length - a.length)[0];
let boards = [];
let current = 0;
let chosen = null;
let timer = null;
let addressTimer = null;

function setText(element, text) {
    if (element.textContent !== text)
        element.textContent = text;
}

function followScroll(leader) {
    for (const {scroller} of panels)
        if (scroller.scrollLeft !== leader.scrollLeft || scroller.scrollTop !== leader.scrollTop)
            scroller.scrollTo(leader.scrollLeft, leader.scrollTop);
}

function describeCell({words, smell, printing, prints}) {
    if (printing === NOT_A_PRINT)
        return `${words} ${smell}`.trim() || "empty";
    const given = data.fields.flatMap((name, i) => prints[i] ? [ `${name} ${prints[i]}` ] : []);
    const absent = data.fields.filter((_, i) => !prints[i]).join(", ");
    return given.length ? given.join(", ") + (absent && `; not printed: ${absent}`) : "not printed";
}

function choose(place) {
    chosen = place;
    panels.forEach(({cells}) =>
                       cells.forEach(({box}, i) => box.classList.toggle("chosen", i === place)));
    if (place === null) {
        setText(byId("cell"), "Point at a cell, or tap it, for all that it holds.");
        return;
    }
    const contents = boards.map((board, i) => {
        const text = describeCell(board[place]);
        return panels.length > 1 ? `${panels[i].name}: ${text}` : text;
    });
    setText(byId("cell"), `Cell (${Math.floor(place / data.side) + 1}, ${place % data.side + 1}). ${
                              contents.join(". ")}`);
}

// A number cannot wrap, so every cell is as wide as the widest of the run. Small boards that then
// do not fit side by side go one above the other.
function fitBoards() {
    const texts = data.views.map(([, words, owner, left, , oddSmell ]) =>
                                     `${words} ${oddSmell} ${owner}~${left}`);
    const pieces = texts.join(" ").replaceAll(/\d/g, "0").split(/ |(?=~)/);
    const ruler = append(panels[0].cells[0].box, "p", "ruler", [...new Set(pieces) ].join("\n"));
    document.body.style.setProperty("--widest", `${ruler.offsetWidth + 4}px`);
    ruler.remove();
    const {scroller} = panels[0];
    byId("runs").className = "";
    if (data.side <= 5 && scroller.scrollWidth > scroller.clientWidth)
        byId("runs").className = "stacked";
}

const overflows = ({inside}) =>
    inside.scrollHeight > inside.clientHeight || inside.scrollWidth > inside.clientWidth;

// Words that do not fit give way to a count. Each round measures all cells before it changes any.
function fitWords(cells, board) {
    let crowded = cells.map((cell, i) => ({cell, words : board[i].words.split(" "), hidden : 0}));
    while ((crowded =
                crowded.filter((each) => each.hidden < each.words.length && overflows(each.cell)))
               .length)
        for (const each of crowded)
            setText(each.cell.words,
                    [...each.words.slice(0, -++each.hidden), `+${each.hidden}` ].join(" "));
}

// Prints are compared by their numbers, since they may leave some out.
function differs(place) {
    const [right, wrong] = [ boards[0][place], boards.at(-1)[place] ];
    return wrong.printing ? wrong.printing === PRINT_DIFFERS
                          : right.words !== wrong.words || right.smell !== wrong.smell;
}

function drawPanel(panel, board) {
    const isOver = current >= panel.frames.length;
    const ending = current >= panel.frames.length - 1 ? panel.run.ending ?? "" : "";
    panel.section.classList.toggle("over", isOver);
    setText(panel.event, isOver ? ending : `${panel.frames[current].event} ${ending}`.trim());
    board.forEach((cell, i) => {
        const classes = [
            HIGHLIGHTS[cell.highlight], cell.smell && "smelly", differs(i) && "differs",
            cell.printing === PRINT_IS_ABSENT && "absent"
        ];
        panel.cells[i].box.className = classes.filter(Boolean).join(" ");
        setText(panel.cells[i].words, cell.words);
        setText(panel.cells[i].smell, cell.smell.replace("~", "\u200B~")); // may wrap there
    });
    fitWords(panel.cells, board);
}

function writeAddress() {
    const step = timeline[current].step;
    const phase = current - timeline.findIndex((frame) => frame.step === step) + 1;
    history.replaceState(null, "", `#step=${step}&phase=${phase}&speed=${byId("speed").value}`);
    addressTimer = null;
}

// Browsers limit how often the address may change.
function keepInAddress() {
    addressTimer ??= setTimeout(writeAddress, 100);
}

const endOfStep = (step) => timeline.findLastIndex((frame) => frame.step <= step);

function followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const step = Number.parseInt(fields.get("step"));
    const first = timeline.findIndex((frame) => frame.step >= (step >= 0 ? step : data.firstStep));
    const phase = Math.max(Number.parseInt(fields.get("phase")) - 1 || 0, 0);
    if ([...byId("speed").options ].some(({value}) => value === fields.get("speed")))
        byId("speed").value = fields.get("speed");
    goTo(first < 0 ? timeline.length - 1
                   : Math.min(first + phase, endOfStep(timeline[first].step)));
}

function show(index) {
    current = Math.max(0, Math.min(index, timeline.length - 1));
    boards = panels.map(({frames}) => boardAt(frames, Math.min(current, frames.length - 1)));
    panels.forEach((panel, i) => drawPanel(panel, boards[i]));
    choose(chosen);
    const {step, phase} = timeline[current];
    const remark = current === data.firstDifference ? " (the first difference)" : "";
    const position = `${data.stepName} ${step} of ${timeline.at(-1).step}: ${phase}${remark}`;
    setText(byId("position"), position);
    byId("slider").value = current;
    byId("slider").setAttribute("aria-valuetext", position);
    keepInAddress();
}

// The page moves only as far as the headings, so that they and the column numbers stay in sight.
function jump() {
    goTo(data.firstDifference ?? current);
    const {cells, scroller} = panels[0];
    const place = cells.findIndex(({box}) => box.classList.contains("differs"));
    if (place >= 0) {
        const {box} = cells[place];
        choose(place);
        scroller.scrollTo(box.offsetLeft - (scroller.clientWidth - box.offsetWidth) / 2,
                          box.offsetTop - (scroller.clientHeight - box.offsetHeight) / 2);
        followScroll(scroller);
    }
    if (scroller.getBoundingClientRect().bottom > byId("cell").getBoundingClientRect().top ||
        byId("runs").getBoundingClientRect().top < document.querySelector("nav").offsetHeight)
        scrollBy(0, byId("runs").getBoundingClientRect().top -
                        document.querySelector("nav").offsetHeight);
}

function pause() {
    clearTimeout(timer);
    timer = null;
    setText(byId("play"), "Play");
}

function playFrom(index) {
    show(index);
    setText(byId("play"), "Pause");
    timer = setTimeout(() => playFrom(current + 1), Number(byId("speed").value));
    if (current === timeline.length - 1)
        pause();
}

function goTo(index) {
    pause();
    show(index);
}

// Past the end of the game, prints may skip steps.
function move(by, wholeStep) {
    const {step} = timeline[current];
    const next = timeline.find((frame) => frame.step > step)?.step ?? step;
    goTo(wholeStep ? endOfStep(by > 0 ? next : step - 1) : current + by);
}

const actions = {
    first : () => goTo(0),
    last : () => goTo(timeline.length - 1),
    back : (event) => move(-1, event.shiftKey),
    forward : (event) => move(1, event.shiftKey),
    play : () => timer === null ? playFrom((current + 1) % timeline.length) : pause(),
    jump,
};
const keys = {
    Home : "first",
    End : "last",
    ArrowLeft : "back",
    ArrowRight : "forward",
    " " : "play",
    d : "jump",
    D : "jump"
};

const scrollsBoard = ({key, shiftKey, target}) => key.startsWith("Arrow") && !shiftKey &&
                                                  target.classList?.contains("scroller") &&
                                                  target.scrollWidth > target.clientWidth;

// These keys mean the same wherever the focus is, but on a board that is too wide. Enter presses a
// button, and up and down set the speed.
function handleKey(event) {
    if (!keys[event.key] || event.ctrlKey || event.altKey || event.metaKey || scrollsBoard(event))
        return;
    event.preventDefault();
    if (event.type === "keydown")
        actions[keys[event.key]](event);
}

function describePage() {
    const wrong = data.runs[1];
    document.title = `${data.problem}: sharkfuzz trace`;
    setText(byId("title"), data.problem);
    for (const {explanation, rule} of wrong?.mistakes ?? []) {
        append(byId("summary"), "p", "", `The wrong program ${explanation}.`);
        append(byId("summary"), "p", "", `The rule: ${rule}`);
    }
    setText(byId("difference"), data.difference ?? "");
    setText(byId("legend"),
            `${data.legend} · +2 two more, which do not fit${
                wrong ? " · a dashed border marks a difference" : ""}${data.legendOfPrints}`);
    setText(byId("input"), data.input);
    document.body.className = data.side > 9 ? "large" : data.side > 5 ? "medium" : "small";
    document.body.style.setProperty("--side", data.side);
    byId("slider").max = timeline.length - 1;
    byId("jump").hidden = !wrong;
    byId("jump").disabled = data.firstDifference === null;
    byId("jump").title = data.firstDifference === null ? data.difference : "D";
}

describePage();
for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
document.addEventListener("keydown", handleKey);
document.addEventListener("keyup", handleKey);
byId("speed").addEventListener("change", writeAddress);
addEventListener("hashchange", followAddress);
addEventListener("resize", () => {
    fitBoards();
    show(current);
});
history.scrollRestoration = "manual";
fitBoards();
followAddress();
if (current === data.firstDifference)
    jump();

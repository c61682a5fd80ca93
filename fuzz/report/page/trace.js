// Plays the frames that trace_html.c packs.
"use strict";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const HIGHLIGHTS = [ "", "shark", "path", "collision" ];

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
            const [cell, words, owner, smellLeft, highlight] = view;
            const left = smellLeft - (frames[index].age - frames[i].age);
            board[cell] = {words, highlight, smell : left > 0 ? `${owner || ""}~${left}` : ""};
        }
    }
    return board.map((cell) => cell || {words : "", highlight : 0, smell : ""});
}

function buildPanel(run) {
    const section = append(byId("runs"), "section");
    const name = run.mistake ? `Wrong (${run.mistake})` : "Right";
    append(section, "h3", "", `${name}: gives ${run.result}`);
    const event = append(section, "p", "event");
    const table = append(append(section, "div", "scroller"), "table");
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
            cells.push({box, words : append(box, "span"), smell : append(box, "span", "smell")});
        }
    }
    return {section, event, cells, frames : unpackFrames(run.frames)};
}

const panels = data.runs.map(buildPanel);
const timeline = panels.map((panel) => panel.frames).sort((a, b) => b.length - a.length)[0];
let current = 0;
let timer = null;

function setText(element, text) {
    if (element.textContent !== text)
        element.textContent = text;
}

function drawPanel(panel, board, other) {
    const isOver = current >= panel.frames.length;
    panel.section.classList.toggle("over", isOver);
    setText(panel.event, isOver ? "This run is over." : panel.frames[current].event);
    board.forEach((cell, i) => {
        const differs = other[i].words !== cell.words || other[i].smell !== cell.smell;
        const classes =
            [ HIGHLIGHTS[cell.highlight], cell.smell && "smelly", differs && "differs" ];
        panel.cells[i].box.className = classes.filter(Boolean).join(" ");
        setText(panel.cells[i].words, cell.words);
        setText(panel.cells[i].smell, cell.smell.replace("~", "\u200B~")); // may wrap there
    });
}

function show(index) {
    current = Math.max(0, Math.min(index, timeline.length - 1));
    const boards = panels.map(({frames}) => boardAt(frames, Math.min(current, frames.length - 1)));
    panels.forEach((panel, i) => drawPanel(panel, boards[i], boards[boards.length - 1 - i]));
    const {step, phase} = timeline[current];
    const remark = current === data.parting ? " (the first difference)" : "";
    const position = `${data.stepName} ${step} of ${timeline.at(-1).step}: ${phase}${remark}`;
    setText(byId("position"), position);
    byId("slider").value = current;
    byId("slider").setAttribute("aria-valuetext", position);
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

const endOfStep = (step) => timeline.findLastIndex((frame) => frame.step <= step);
const move = (by, wholeStep) =>
    goTo(wholeStep ? endOfStep(timeline[current].step + by) : current + by);

const actions = {
    first : () => goTo(0),
    last : () => goTo(timeline.length - 1),
    back : (event) => move(-1, event.shiftKey),
    forward : (event) => move(1, event.shiftKey),
    play : () => timer === null ? playFrom((current + 1) % timeline.length) : pause(),
    jump : () => goTo(data.parting ?? current),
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

function handleKey(event) {
    const ownsSpace = event.key === " " && event.target.matches("button, summary");
    if (!keys[event.key] || ownsSpace || event.target.matches("select") || event.ctrlKey ||
        event.altKey || event.metaKey)
        return;
    event.preventDefault();
    actions[keys[event.key]](event);
}

function describePage() {
    const wrong = data.runs[1];
    document.title = `${data.problem}: sharkfuzz trace`;
    setText(byId("title"), data.problem);
    setText(byId("summary"), wrong ? `The wrong program ${wrong.explanation}. ${wrong.rule}` : "");
    setText(byId("legend"),
            `${data.legend}${wrong ? " · a dashed border marks a difference" : ""}`);
    setText(byId("input"), data.input);
    document.body.classList.toggle("large", data.side > 9);
    byId("slider").max = timeline.length - 1;
    byId("jump").hidden = !wrong;
    byId("jump").disabled = data.parting === null;
}

describePage();
for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
document.addEventListener("keydown", handleKey);
show(timeline.findIndex((frame) => frame.step >= data.firstStep));

export const id = 898;
export const ids = [898];
export const modules = {

/***/ 898:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  analyze: () => (/* binding */ analyze)
});

// EXTERNAL MODULE: ./build/core/domain/collections.js
var collections = __webpack_require__(1190);
// EXTERNAL MODULE: ./build/core/domain/errors.js
var errors = __webpack_require__(9172);
// EXTERNAL MODULE: ./build/core/domain/metric.js
var domain_metric = __webpack_require__(4027);
// EXTERNAL MODULE: ./build/core/domain/result.js + 2 modules
var result = __webpack_require__(545);
// EXTERNAL MODULE: ./build/core/domain/text.js
var domain_text = __webpack_require__(7668);
// EXTERNAL MODULE: ./build/core/gate/assess.js + 7 modules
var assess = __webpack_require__(4606);
// EXTERNAL MODULE: ./build/core/gate/policy.js
var policy = __webpack_require__(1576);
// EXTERNAL MODULE: ./build/engine/process/installation.js
var installation = __webpack_require__(1869);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: ./build/core/domain/limits.js
var limits = __webpack_require__(5135);
// EXTERNAL MODULE: ./build/core/domain/trial.js
var domain_trial = __webpack_require__(7619);
// EXTERNAL MODULE: ./build/engine/config/documents.js + 1 modules
var documents = __webpack_require__(1619);
// EXTERNAL MODULE: ./node_modules/csv-parse/lib/sync.js + 9 modules
var sync = __webpack_require__(5175);
;// CONCATENATED MODULE: ./build/engine/store/outcome-fields.js
/** The names that a field goes by, the likeliest first, as `plainName` gives them. */
const NAMES = {
    task: ["task", "taskid", "taskname", "caseid", "case", "testid", "test", "sampleid", "id"],
    trial: ["trial", "trialid", "trialindex", "trialnumber", "trialno", "attempt", "epoch", "repeat", "run"],
    passed: ["passed", "pass", "success", "correct", "reward", "outcome", "result", "score", "status"],
    side: ["side"],
};
const EXPECTED_FIELDS = "task, trial and passed";
function plainName(name) {
    return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
/** The position of each field among a file's column names or keys; −1 where it has none. */
function locateFields(names) {
    const plain = names.map(plainName);
    const locate = (field) => plain.indexOf(NAMES[field].find((name) => plain.includes(name)) ?? field);
    return { task: locate("task"), trial: locate("trial"), passed: locate("passed"), side: locate("side") };
}
/** With the words that spreadsheets in other languages write for TRUE and FALSE. */
const PASSES = "true t yes y pass passed success ok ✓ ✔ ✅ wahr vrai verdadero verdadeiro vero waar sant prawda истина";
const FAILURES = "false f no n fail failed failure ✗ ✘ ❌ falsch faux falso onwaar falskt fałsz ложь";
const UNSCORED = "null none nan na n/a #n/a - unscored";
const WORDS = new Map([
    ...PASSES.split(" ").map((word) => [word, true]),
    ...FAILURES.split(" ").map((word) => [word, false]),
    ...["", ...UNSCORED.split(" ")].map((word) => [word, null]),
]);
/** `null` is a trial with no score, and `undefined` a value that says neither. */
function readPassed(value) {
    if (value === null || typeof value === "boolean")
        return value;
    if (typeof value !== "string" && typeof value !== "number")
        return undefined;
    const text = String(value).trim().toLowerCase();
    if (/^(1([.,]0*)?|100([.,]0+)?\s?%)$/.test(text))
        return true;
    if (/^0([.,]0*)?(\s?%)?$/.test(text))
        return false;
    return WORDS.get(text);
}
/** A task's or trial's name; empty where there is none. */
function readName(value) {
    return typeof value === "string" || typeof value === "number" ? String(value).trim().normalize() : "";
}

;// CONCATENATED MODULE: ./build/engine/store/outcome-csv.js




const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_LINES = 100;
function csvOutcomes(text, file) {
    const { delimiter, line: headerLine, offset } = findHeader(text, file);
    const body = text.slice(offset);
    const options = {
        delimiter,
        record_delimiter: "\n",
        relax_column_count: true,
        relax_quotes: true,
        ltrim: delimiter !== "\t",
    };
    let records;
    try {
        records = (0,sync/* parse */.qg)(body, options);
    }
    catch (error) {
        if (!(error instanceof sync/* CsvError */.J$))
            throw error;
        const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote is opened and never closed" : error.message;
        throw new errors/* UsageError */.eb([{ file, message: `This is not valid CSV: ${cause}.` }]);
    }
    // A quoted cell can hold line breaks, so a record's line is counted from those before it.
    const lineOf = (index) => headerLine + index + records.slice(0, index).join("").split("\n").length - 1;
    const header = records[0] ?? [];
    const at = locateFields(header);
    const plain = header.map(plainName);
    const twice = [at.task, at.trial, at.passed].find((index) => index >= 0 && plain.lastIndexOf(plain[index] ?? "") > index);
    if (twice !== undefined) {
        const message = `Two columns are named "${header[twice]}". Rename or remove the one that is not meant.`;
        throw new errors/* UsageError */.eb([{ file, line: headerLine, message }]);
    }
    const width = plain.findLastIndex(Boolean) + 1;
    const outcomes = [];
    for (const [index, cells] of records.entries()) {
        const [task = "", passed = ""] = [cells[at.task], cells[at.passed]];
        const trial = at.trial < 0 ? undefined : (cells[at.trial] ?? "");
        const isHeader = passed === header[at.passed] && task.trim() === header[at.task]?.trim();
        const isEmpty = !task.trim() && !passed.trim() && !trial?.trim();
        const isComment = cells[0]?.startsWith("#") && !cells.slice(1).some(Boolean);
        if (isHeader || isEmpty || isComment)
            continue;
        if (cells.length > header.length && cells.slice(width).some((cell) => cell.trim())) {
            const message = `This row has ${cells.length} cells and the header ${header.length}. Put quotes around a value that holds "${delimiter}".`;
            throw new errors/* UsageError */.eb([{ file, line: lineOf(index), message }]);
        }
        outcomes.push({ task, trial, passed, side: cells[at.side], line: lineOf.bind(null, index) });
    }
    return outcomes;
}
/** The first line that names the columns. Whatever stands above it is a title. */
function findHeader(text, file) {
    const lines = text.split("\n", MOST_TITLE_LINES);
    let offset = 0;
    for (const [index, line] of lines.entries()) {
        const delimiter = DELIMITERS.find((each) => {
            const { task, passed } = locateFields(line.split(each));
            return task >= 0 && passed >= 0;
        });
        if (delimiter)
            return { delimiter, line: index + 1, offset };
        offset += line.length + 1;
    }
    throw new errors/* UsageError */.eb([{ file, message: whyNoHeader(lines) }]);
}
function whyNoHeader(lines) {
    for (const line of lines) {
        const { task, passed } = locateFields(line.split(/[,;\t|]/));
        if (task < 0 && passed < 0)
            continue;
        const lacking = task < 0 ? "task" : "passed";
        return `The header "${(0,domain_text/* excerpt */.Kb)(line, 80)}" has no column named ${lacking}. Name the columns ${EXPECTED_FIELDS}.`;
    }
    const first = (0,domain_text/* excerpt */.Kb)(lines.find((line) => line.trim()) ?? "", 80);
    return `No header names the columns; the file starts with "${first}". Add a first row: task,trial,passed.`;
}

// EXTERNAL MODULE: ./build/core/domain/json.js
var json = __webpack_require__(8349);
;// CONCATENATED MODULE: ./build/engine/store/outcome-json.js





function jsonListOutcomes(text, file) {
    // The parser that knows lines is slow, so it only serves messages and files that JSON.parse refuses.
    const located = () => (/\.json$/i.test(file) ? (0,documents/* parseDocuments */.eV)(text, file)[0] : undefined);
    const items = (0,json/* parseJson */.qF)(text) ?? located()?.value;
    if (!Array.isArray(items))
        throw new errors/* UsageError */.eb([{ file, message: "This starts as a JSON list, but is not valid JSON." }]);
    const read = recordReader(file);
    return items.map((item, index) => read(item, () => located()?.lineOf([index])));
}
function jsonLinesOutcomes(text, file) {
    const lines = text.split("\n");
    const read = recordReader(file);
    const outcomes = [];
    for (const [index, line] of lines.entries()) {
        const trimmed = line.trim();
        if (!trimmed)
            continue;
        const value = (0,json/* parseJson */.qF)(trimmed);
        if (value !== undefined)
            outcomes.push(read(value, () => index + 1));
        // A run that was killed may have left half of its last line.
        else if (index < lines.length - 1 || !outcomes[0]?.own) {
            const message = `This line is not JSON: ${(0,domain_text/* excerpt */.Kb)(trimmed, 60)}. Write one whole object on each line.`;
            throw new errors/* UsageError */.eb([{ file, line: index + 1, message }]);
        }
    }
    return outcomes;
}
/** Objects of one file mostly share their keys, so the fields are located again only when those change. */
function recordReader(file) {
    let known = [];
    let at = locateFields(known);
    return (value, line) => {
        const keys = (0,json/* isRecord */.u4)(value) ? Object.keys(value) : [];
        if (keys.length !== known.length || keys.some((key, index) => key !== known[index])) {
            known = keys;
            at = locateFields(keys);
        }
        if (!(0,json/* isRecord */.u4)(value) || at.task < 0 || at.passed < 0) {
            const found = keys.length > 0 ? `has the keys ${(0,domain_text/* listed */.KE)(keys, 8)}` : "is no such object";
            const message = `Each outcome is an object with ${EXPECTED_FIELDS}; this one ${found}.`;
            throw new errors/* UsageError */.eb([{ file, line: line(), message }]);
        }
        const values = Object.values(value);
        const own = value.version === 1 && (0,json/* isRecord */.u4)(value.outcomes) ? value : undefined;
        return {
            task: values[at.task],
            trial: values[at.trial],
            passed: values[at.passed],
            side: values[at.side],
            line,
            own,
        };
    };
}

// EXTERNAL MODULE: ./build/engine/store/trial-log.js
var trial_log = __webpack_require__(4642);
;// CONCATENATED MODULE: ./build/engine/store/outcome-files.js












const ownFieldsSchema = domain_trial/* trialSchema */.W
    .pick({
    wording: true,
    round: true,
    outcomes: true,
    failure: true,
    unscored: true,
    ms: true,
    usage: true,
    dollars: true,
    retries: true,
})
    .partial();
/** Reads CSV, JSON Lines or a JSON list, whatever the file is called, or the log in a results folder. */
async function readOutcomeFile(path) {
    const file = (0,external_node_fs_.statSync)(path, { throwIfNoEntry: false })?.isDirectory() ? (0,external_node_path_.join)(path, trial_log/* TRIALS_FILE */.Xi) : path;
    const raw = await rawOutcomes(file);
    if (raw.length === 0) {
        throw new errors/* UsageError */.eb([
            {
                file,
                message: `The file holds no outcomes. It needs a row for each trial, with ${EXPECTED_FIELDS}.`,
            },
        ]);
    }
    // Another harness may have a column called "side" that means something else.
    const sided = raw.every(({ side, own }) => own || /^(base|head)$/i.test(readName(side)));
    refuseSummaryRow(raw, file);
    const outcomes = raw.map((row) => checked(row, file, sided));
    refuseRepeats(outcomes, (outcome) => raw[outcomes.indexOf(outcome)]?.line(), file);
    return outcomes;
}
function refuseRepeats(outcomes, lineOf, file) {
    for (const [task, trials] of (0,collections/* groupBy */.$z)(outcomes, (outcome) => outcome.task)) {
        const seen = new Map();
        for (const outcome of trials) {
            const { side, own, trial } = outcome;
            const key = side === undefined ? trial : `${side} ${own?.wording} ${trial}`;
            const earlier = trial && seen.get(key);
            if (earlier) {
                const message = `Trial ${trial} of task "${(0,domain_text/* excerpt */.Kb)(task, 60)}" is also on line ${lineOf(earlier)}. Remove one, or number the trials apart.`;
                throw new errors/* UsageError */.eb([{ file, line: lineOf(outcome), message }]);
            }
            seen.set(key, outcome);
        }
    }
}
async function rawOutcomes(file) {
    const size = (0,external_node_fs_.statSync)(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size > limits/* LIMITS */.b1.fileBytes && (0,external_node_path_.basename)(file) === trial_log/* TRIALS_FILE */.Xi)
        return longLogOutcomes(file);
    if (/\.(xlsx?|ods|numbers)$/i.test(file)) {
        throw new errors/* UsageError */.eb([{ file, message: "This is a workbook. Save the sheet as CSV (UTF-8)." }]);
    }
    const text = (0,documents/* readText */.yR)(file);
    if (!text.trim())
        return [];
    if (/^\s*\[\s*[{\]]/.test(text))
        return jsonListOutcomes(text, file);
    if (/^\s*\{/.test(text) || /\.(jsonl|ndjson)$/i.test(file))
        return jsonLinesOutcomes(text, file);
    return csvOutcomes(text, file);
}
/** Trajectories make passgate's own log too long to hold at once. */
async function longLogOutcomes(file) {
    const read = recordReader(file);
    const outcomes = [];
    for await (const trial of (0,trial_log.readTrials)((0,external_node_path_.dirname)(file))) {
        const line = outcomes.length + 1;
        outcomes.push(read((0,domain_trial/* summaryOf */.Y)(trial), () => line));
    }
    return outcomes;
}
/** A sheet's row of totals, or of dashes, would otherwise count as one more task. */
function refuseSummaryRow(rows, file) {
    for (const row of [rows[0], rows.at(-1)]) {
        const name = readName(row?.task);
        if (!row || !/^((grand )?totals?|sum|average|mean|-+):?$/i.test(name))
            continue;
        const names = rows.map(({ task }) => readName(task));
        const othersRepeat = new Set(names).size < names.length;
        if (othersRepeat && names.indexOf(name) === names.lastIndexOf(name)) {
            const message = `The row "${name}" looks like a summary, not a trial. Remove it, or rename it if it is a task.`;
            throw new errors/* UsageError */.eb([{ file, line: row.line(), message }]);
        }
    }
}
function checked(row, file, sided) {
    const task = readName(row.task);
    const trial = readName(row.trial).replace(/^(\d+)[.,]0+$/, "$1");
    const passed = readPassed(row.passed);
    const problem = (!task && "This row names no task. Give every row its task, as text or a number.") ||
        (row.trial !== undefined &&
            !trial &&
            `This row of "${(0,domain_text/* excerpt */.Kb)(task, 60)}" names no trial. Fill it in, or remove the row if it is a total or a note.`) ||
        (row.own && (0,trial_log/* storedProblem */.TZ)(row.own, ownFieldsSchema));
    if (problem)
        throw new errors/* UsageError */.eb([{ file, line: row.line(), message: problem }]);
    if (passed === undefined) {
        const message = `${(0,domain_text/* excerpt */.Kb)(JSON.stringify(row.passed), 60)} is neither a pass nor a failure. Write true or false, 1 or 0, or pass or fail; leave it empty for a trial with no score.`;
        throw new errors/* UsageError */.eb([{ file, line: row.line(), message }]);
    }
    const side = row.own ? readName(row.side) : readName(row.side).toLowerCase();
    return {
        task,
        trial,
        passed,
        side: sided ? side : undefined,
        own: row.own && ownFieldsSchema.parse(row.own),
    };
}

;// CONCATENATED MODULE: ./build/engine/store/outcome-sides.js





/** A file can hold both sides, as passgate's own log does. Alone, it is compared with itself. */
async function readOutcomeSides(head, base) {
    const warnings = [];
    const inHead = await sidesIn(head, warnings);
    const headSide = onlyOrHead(inHead, head);
    const holdsBoth = inHead.has("base") && inHead.has("head");
    if (base === undefined || (holdsBoth && (0,external_node_path_.resolve)(base) === (0,external_node_path_.resolve)(head))) {
        return { base: holdsBoth ? inHead.get("base") : undefined, head: headSide, warnings };
    }
    const inBase = await sidesIn(base, warnings);
    for (const [file, sides] of [
        [base, inBase],
        [head, inHead],
    ]) {
        if (sides.size > 1)
            warnings.push(`${file} holds more than one side; its head side was read.`);
    }
    return { base: onlyOrHead(inBase, base), head: headSide, warnings };
}
async function sidesIn(file, warnings) {
    const outcomes = await readOutcomeFile(file);
    const comparable = outcomes.filter(({ own }) => own?.round !== null && own?.wording !== "head");
    const leftOut = outcomes.length - comparable.length;
    if (leftOut > 0) {
        warnings.push(`Left out of ${file}: ${(0,domain_text/* counted */.hS)(leftOut, "trial")} from re-tests of chosen tasks, or of tasks as a change rewrote them.`);
    }
    return (0,collections/* groupBy */.$z)(comparable, ({ side }) => side);
}
function onlyOrHead(sides, file) {
    const outcomes = sides.size > 1 ? sides.get("head") : [...sides.values()].flat();
    if (outcomes)
        return outcomes;
    const message = `The file holds the sides ${(0,domain_text/* listed */.KE)([...sides.keys()].map(String))}. Split it into a file for each, and name one as the base.`;
    throw new errors/* UsageError */.eb([{ file, message }]);
}

;// CONCATENATED MODULE: ./build/engine/run/analyze.js









const NAMES_SHOWN = 20;
/** Figures and a verdict from outcomes that were made elsewhere: one look, and no follow-up trials. */
async function analyze(request) {
    const metric = metricNamed(request.metric ?? "capability");
    const files = await readOutcomeSides(request.head, request.base);
    const wanted = request.metric === undefined ? domain_metric/* METRICS */.Cb : [metric];
    const head = byTask(files.head, "head", metric, wanted);
    const base = files.base && byTask(files.base, "base", metric, wanted);
    for (const [file, side] of [
        [request.head, head],
        [request.base ?? request.head, base],
    ]) {
        if (side?.size === 0)
            throw new errors/* UsageError */.eb([{ file, message: `No trial here counts under ${metric}. Name another metric.` }]);
    }
    const shared = [...head.keys()].filter((id) => !base || base.has(id));
    const sides = base ? [base, head] : [head];
    const trialsOf = shared.flatMap((id) => sides.map((side) => side.get(id) ?? []));
    const fewest = trialsOf.reduce((least, { length }) => Math.min(least, length), trialsOf[0]?.length ?? 1);
    const k = request.k ?? fewest;
    const gate = request.gate ?? { alpha: 0.01 };
    const plan = {
        sides: base ? ["base", "head"] : ["head"],
        tasks: shared.map((id) => gateTask(id, head.get(id) ?? [])),
        trials: fewest,
        k,
        gate: { ...gate, [metric]: { ...(0,policy/* metricPolicy */.X)(gate, metric), mode: "block" } },
        budget: {},
        followUps: false,
    };
    const assessment = (0,assess/* assess */.n)(plan, trialsOf.flat());
    const unmatched = base ? [...tasksOnlyOn("base", base, head), ...tasksOnlyOn("head", head, base)] : [];
    const undefinedK = Object.values(assessment.metrics).some(({ tasks, passK }) => tasks > 0 && passK.head === null);
    return (0,result/* unmeasuredResult */.D)({
        ...assessment,
        ...(shared.length === 0 && NOTHING_SHARED),
        command: "analyze",
        suite: {},
        base: base ? setupOf(request.base ?? request.head, k) : null,
        head: setupOf(request.head, k),
        tasks: [...assessment.tasks, ...unmatched],
        warnings: [
            ...unmatchedWarnings(unmatched),
            ...(undefinedK
                ? [`pass^${k} and pass@${k} are not defined: no task has ${k} scored trials on every side.`]
                : []),
            ...files.warnings,
        ],
    });
}
const NOTHING_SHARED = {
    headline: "nothing was compared",
    reasons: ["No task is in both files. Give each task the same name in both."],
};
function metricNamed(name) {
    const plain = name.toLowerCase().replace(/[-_ ]/g, "");
    const metric = domain_metric/* METRICS */.Cb.find((each) => each.toLowerCase() === plain);
    if (!metric)
        throw new errors/* UsageError */.eb(`There is no metric "${name}". Use one of ${domain_metric/* METRICS */.Cb.join(", ")}.`);
    return metric;
}
function setupOf(label, k) {
    return { sha: null, label, k, passgate: (0,installation/* version */.rE)(), date: new Date().toISOString() };
}
/** passgate's own log says which metrics a trial counts under; any other file's trials count under `metric`. */
function byTask(rows, side, metric, wanted) {
    const tasks = new Map();
    for (const [task, own] of (0,collections/* groupBy */.$z)(rows, (row) => row.task)) {
        const outcomes = own.sort(byTrial).map(({ passed, own }, trial) => {
            const id = {
                task,
                wording: "base",
                side,
                trial,
                round: 1,
                passed,
                outcomes: { [metric]: passed },
            };
            if (!own)
                return id;
            const under = Object.entries(own.outcomes ?? {}).filter(([name]) => wanted.some((each) => each === name));
            return { ...own, ...id, outcomes: Object.fromEntries(under) };
        });
        if (gateTask(task, outcomes).metrics.length > 0)
            tasks.set(task, outcomes);
    }
    return tasks;
}
function byTrial(a, b) {
    return Number(a.trial) - Number(b.trial) || Number(a.trial > b.trial) - Number(a.trial < b.trial);
}
function gateTask(id, trials) {
    const metrics = domain_metric/* METRICS */.Cb.filter((metric) => trials.some(({ outcomes }) => metric in outcomes));
    return { id, wording: "base", role: "kept", metrics, critical: false };
}
function tasksOnlyOn(side, own, other) {
    return [...own]
        .filter(([id]) => !other.has(id))
        .flatMap(([id, trials]) => gateTask(id, trials).metrics.map((metric) => {
        const count = (outcome) => trials.filter(({ outcomes }) => outcomes[metric] === outcome).length;
        const tally = { passed: count(true), trials: count(true) + count(false), unscored: count(null) };
        const place = side === "base"
            ? { wording: "base", role: "deleted" }
            : { wording: "head", role: "proposed" };
        return {
            id,
            ...place,
            metric,
            critical: false,
            finding: "within-noise",
            base: null,
            head: null,
            [side]: tally,
        };
    }));
}
function unmatchedWarnings(tasks) {
    return ["base", "head"].flatMap((side) => {
        const ids = (0,collections/* unique */.Am)(tasks.filter((task) => task[side]).map(({ id }) => id));
        if (ids.length === 0)
            return [];
        return `${(0,domain_text/* counted */.hS)(ids.length, "task")} found only on the ${side}, and left out of the figures: ${(0,domain_text/* listed */.KE)(ids, NAMES_SHOWN)}.`;
    });
}


/***/ })

};

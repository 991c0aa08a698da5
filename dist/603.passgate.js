export const id=603;export const ids=[603];export const modules={78603:(e,t,n)=>{n.d(t,{scaffold:()=>scaffold});var s=n(76760);var r=n(91190);var o=n(19172);var i=n(88969);var a=n(85772);var c=n(78264);var l=n(90541);var p=n(94841);var u=n(44523);var d=n(73024);var m=n(11869);var f=n(23429);var g=n(68931);const h=".github/actions/passgate";async function publishedAction(e){const ask=(...e)=>(0,f.ib)((0,m.Zl)(),e);if(await ask("rev-parse","--show-prefix")!=="")return undefined;if(await ask("status","--porcelain","--","action.yml","dist")!=="")return undefined;const t=await ask("rev-parse","HEAD");const n=(0,g.M)(await (0,f.ib)(e,["config","remote.origin.url"]))?.server;const s=(await ask("remote"))?.split("\n")??[];for(const e of s.toSorted((e,t)=>Number(t==="origin")-Number(e==="origin"))){const s=(0,g.M)(await ask("config",`remote.${e}.url`));if(s?.server!==(n??"https://github.com"))continue;if(await ask("for-each-ref","--count=1","--contains=HEAD",`refs/remotes/${e}/`))return`${s.owner}/${s.repo}@${t}`}return undefined}function actionFiles(){const e=(0,d.readdirSync)((0,s.join)((0,m.Zl)(),"dist")).filter(e=>!["cli.js","index.d.ts"].includes(e)).map(e=>`dist/${e}`);const t=["action.yml","LICENSE",...e];return{...Object.fromEntries(t.map(e=>[e,(0,d.readFileSync)((0,s.join)((0,m.Zl)(),e),"utf8")])),"package.json":`${JSON.stringify({version:(0,m.rE)(),private:true,type:"module"},null,2)}
`,".gitignore":"!*\n",".gitattributes":"dist/** linguist-generated=true -diff -text\n"}}var y=n(48161);var v=n(27856);var w=n(97302);var _=n(13476);var b=n(90892);var k=n(8349);var $=n(51619);var A=n(23843);function isPython(e){return e.endsWith(".py")}function projectOf(e,t){const n=isPython(e)?["requirements.txt","pyproject.toml","setup.py"]:["package.json"];let r=s.posix.dirname(e);while(r!=="."&&!n.some(e=>t.has(`${r}/${e}`)))r=s.posix.dirname(r);return r}function pythonModule(e,t){const n=projectOf(e,t);const isPackage=r=>{const o=s.posix.basename(r);if(!/^[A-Za-z_]\w*$/.test(o))return false;const i=t.code(new RegExp(`^\\s*(from|import) ([\\w.]+\\.)?${o}\\.`,"m")).length>0;const a=r===s.posix.dirname(e)&&/^from \./m.test(t.text(e));if(r===n)return a||i&&t.has(`${r}/__init__.py`);return i||a||t.has(`${r}/__init__.py`)};let o=s.posix.dirname(e);while(isPackage(o))o=s.posix.dirname(o);const i=s.posix.relative(o,e).replace(/(\/__init__)?\.py$/,"");return{module:i.replaceAll("/","."),paths:(0,r.Am)([s.posix.relative(n,o)||".","."])}};const x=/("""|''')[\s\S]*?\1|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;const S=/(`)(?:\\.|[^`\\])*`|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;const T=/(?<!^@(?:.|\n[\s)])*)\n(?=[^\s)\]}.]|$)(?!(?:else|elif|except|finally)\b)/m;const E=[["import",/^(?:import\b(?!\()|from |(?:export )?(?:type|interface) |export [{*])()/],["function",/^(?:@[\s\S]*?\n)?(?:export )?(?:default )?(?:async )?(?:def|function\*?) ?(\w*)\s*[(<[]/],["function",/^(?:export )?const (\w+)[^=\n]*=\s*(?:async\s*)?(?:function\b|\w+\s*=>|\([^)]*\)[^=\n]*=>)/],["class",/^(?:@[\s\S]*?\n)?(?:export )?(?:default )?class (\w+)/],["value",/^(?:export )?(?:(?:const|let|var) )?(\w+)\s*(?::[^=\n]+)?=(?!=)/],["value",/^export (default)\b/]];function statementsOf(e,t){const n=t.replaceAll("\r\n","\n").replace(isPython(e)?x:S,(e,t,n)=>t?'""':n??"").replace(/\n\s*\n/g,"\n");const s=[...n.matchAll(/^export \{([^}]*)\}(?! from)/gm)].flatMap(([,e=""])=>e.split(","));const r=s.map(e=>e.trim());return n.trim().split(T).map(t=>{const[n="code",s]=E.find(([,e])=>e.test(t))??[];const o=t.startsWith("export default")?"default":s?.exec(t)?.[1]??"";const i=isPython(e)||t.startsWith("export ")||r.includes(o);return{file:e,text:t,kind:n,name:o,isExported:i}})}function needsArguments({text:e}){const t=/^(?!@|\s|\)).*?\(((?:[^()]|\([^()]*\))*)\)/m.exec(e)?.[1]??"";return t.replace(/\([^()]*\)|\[[^=]*\]|\{[^{}]*\}|<[^=]*>/g,"_").split(",").some(e=>/^\s*\w/.test(e)&&!/[=?]/.test(e))}function withoutCallbacks({file:e,kind:t,text:n}){if(!isPython(e)||t==="class")return n;return n.replace(/^( +)(?:async )?def (\w+)\(.*(?:\n\1[\s)].*)*/gm,(e,t,s)=>n.replace(e,"").includes(`${s}(`)?e:"").replace(/\blambda\b.*/g,"")};const O=/root|triage|main|orchestrat|supervis|coordinat|manager|rout(er|ing)/i;const j=/guard|check|judge|grad(er|ing)|classif|summar|title/i;const I=/(^|\/)(\w*evals?|scripts|deploy\w*|notebooks|benchmarks?)\//;const N=/(^|\/)(_*main_*|cli|run|app|chat|index|route|agent)\.\w+$/;const P=/\b(asyncio|anyio|trio|uvicorn|subprocess|typer|mcp|app)\.run\(/g;const R=/^\s*(import|from) (argparse|click|typer|fire|streamlit|gradio|chainlit)\b|["'](commander|yargs)\b/m;function findEntry(e,t){const n=t.code().filter(t=>isPython(t)===(e.language==="python")&&!I.test(t));const s=n.filter(n=>e.imports.test(t.text(n)));if(s.length===0)return undefined;const r=e.declared?.(t);if(r)return r;const o=withImporters(s,n,t).flatMap(e=>statementsOf(e,t.text(e)));const i=e.runs?runningAmong(o,e.runs):[];const a=likeliestFirst(i.filter(({kind:e})=>e==="code"||e==="value"));const c=a.find(({file:e})=>!R.test(t.text(e)));if(c)return{kind:"script",file:c.file};const builds=t=>s.includes(t.file)&&e.builds.test(t.text);const l=builtAgent(o,builds,i);const p=likeliestFirst(i).find(e=>e.kind==="function"&&e.isExported&&!isPython(e.file));const[u]=a;if(l)return l;if(p)return callable("function",p);return u&&{kind:"script",file:u.file}}function entryNamed(e,t,n){const s=statementsOf(e,n.text(e)).findLast(e=>e.name===t);return s?.kind==="function"?callable("factory",s):{kind:"value",file:e,name:t,others:[]}}function callable(e,t){const{file:n,name:s,text:r}=t;return{kind:e,file:n,name:s,isAsync:/^async /m.test(r),needsArguments:needsArguments(t)}}function likeliestFirst(e){const rank=({file:e})=>2*Number(N.test(e))+Number(/main|chat/.test(e))-e.split("/").length/10;return e.toSorted((e,t)=>rank(t)-rank(e))}function withImporters(e,t,n){const r=e.map(e=>{const{dir:t,name:n}=s.posix.parse(e);return(/^(__init__|index)$/.test(n)&&t?s.posix.basename(t):n).replace(/\W/g,".")});const o=new RegExp(`\\b(from|import|require)\\b.*\\b(${r.join("|")})\\b`);const i=t.filter(t=>!e.includes(t)&&o.test(n.text(t)));return i.length>0?withImporters([...e,...i],t,n):e}function calls(e,t){if(e===t||t.name===""||!(t.file===e.file||t.isExported))return false;const n=withoutCallbacks(e);if(t.kind==="class"){const e=[...t.text.matchAll(/^\s+(?:async )?(?:def )?([a-z]\w*)\(/gm)].map(([,e])=>e);return e.some(e=>n.replace(P,"").includes(`.${e}(`))}return new RegExp(`\\b${t.name}\\(|\\brun\\(${t.name}\\b`).test(n)}function runningAmong(e,t){const n=e.filter(({kind:e,text:t})=>e!=="import"&&!/^@.*(tool|guardrail)|^.*=\s*\w*[tT]ool\(/.test(t));const s=new Set(n.filter(e=>t.test(withoutCallbacks(e).replace(P,""))));for(const t of s){if(t.kind!=="function"&&t.kind!=="class")continue;const shadowed=n=>n!==t.file&&e.some(e=>e.file===n&&e.name===t.name);for(const e of n)if(calls(e,t)&&!shadowed(e.file))s.add(e)}return[...s]}function builtAgent(e,t,n){const s=e.filter(e=>e.kind==="function"&&t(e)&&/\breturn\b|=>/.test(e.text)&&!n.includes(e));const isDefault=({file:n,text:s})=>e.some(e=>e.file===n&&t(e)&&s.replace(/;\s*$/,"")===`export default ${e.name}`);const r=e.filter(e=>e.kind==="value"&&(t(e)||s.some(t=>calls(e,t))||isDefault(e)));const o=[...r,...s].filter(e=>e.isExported);const isPart=t=>e.some(e=>e!==t&&(o.includes(e)||/^@.*(tool|guardrail)/.test(e.text))&&new RegExp(`(?<![@"'])\\b${t.name}\\b`).test(e.text));const rank=e=>8*Number(!isPart(e))+4*Number(O.test(e.name))-10*Number(j.test(e.name))+2*Number(/\b(tools|handoffs|sub_agents)\b/.test(e.text))+Number(e.kind==="value");const[i,...a]=o.toSorted((e,t)=>rank(t)-rank(e));if(!i)return undefined;if(i.kind==="function")return callable("factory",i);const c=a.filter(({kind:e})=>e==="value").map(({name:e})=>e);return{kind:"value",file:i.file,name:i.name,others:c}}var L=n(17668);const D={openai:/\bopenai\b|_openai\b|OpenAI\w*\(|["']gpt-|^from agents import|OPENAI_/m,anthropic:/anthropic(?!\.claude)|["']claude-|\bclaude_agent_sdk\b/i,gemini:/["'/:]gemini-|(\b|_)google[._]genai\b|from google import genai|@google\/genai|@ai-sdk\/google["']/,bedrock:/bedrock-runtime|["']bedrock(_converse)?[:/]|Bedrock\w*(Model|Converse)|amazon-bedrock/};function providersOf(e,t){const n=Object.keys(D).filter(t=>e.code(D[t]).length>0);return n.length>0?n:[t?.provider??"openai"]}const F=/^(OPENAI|ANTHROPIC|CLAUDE|GEMINI|GOOGLE_(API|GENAI|GENERATIVE|GEMINI)|AWS|AI_GATEWAY|HF|LANG(SMITH|CHAIN|FUSE)|LOGFIRE|OTEL|MASTRA|GITHUB|GH|ACTIONS|INPUT|STATE)_|^PORT$/;function toolVariables(e){const t=[".env.example",".env.sample",".env.template"].map(t=>e.text(t)).join("\n");const n=[...t.matchAll(/^(?:export )?([A-Z_][A-Z\d_]*)=/gm)].map(([,e=""])=>e);return[...new Set(n)].filter(e=>!F.test(e))};const M=`/** Your code's own prompt if it was built around the user's message, and otherwise that message. */
const asked = (prompt) => (typeof prompt === "string" && prompt.includes(message) ? prompt : message);

/** Stands in for a call that starts an agent. Its caller gets a result that never arrives. */
function takeOver(run) {
  const pending = new Proxy(() => {}, { get: () => pending, apply: () => pending });
  return function (...args) {
    run.apply(this, args).then(finish);
    return pending;
  };
}

/** Gives your code these in place of a package's own exports, whether it imports or requires them. */
function replaceExports(name, original, replaced) {
  const require = createRequire(import.meta.url);
  require.cache[require.resolve(name)] = { loaded: true, exports: { ...original, ...replaced } };
  globalThis.replaced = replaced;
  const asUrl = (code) => \`data:text/javascript,$\{encodeURIComponent(code)}\`;
  const names = Object.keys(replaced);
  const url = asUrl(\`export * from "$\{import.meta.resolve(name)}"; export const { $\{names} } = globalThis.replaced;\`);
  register(asUrl(\`export const resolve = (name, context, next) =>
    name === "$\{name}" ? { url: "$\{url}", shortCircuit: true } : next(name, context);\`));
}`;const C=`// The AI SDK's client for Gemini has no variable for its address, so its requests are redirected.
process.env.GOOGLE_GENERATIVE_AI_API_KEY = process.env.GEMINI_API_KEY;
const [GEMINI, send] = ["https://generativelanguage.googleapis.com", fetch];
globalThis.fetch = (url, options) =>
  send(typeof url === "string" ? url.replace(GEMINI, process.env.GOOGLE_GEMINI_BASE_URL) : url, options);`;const G=`// The script asks for a line at the terminal.
const readline = await import("node:readline");
readline.promises.Interface.prototype.question = async () => message;
readline.Interface.prototype.question = (...args) => args.at(-1)(message);`;const q=`const chat = messages.map(({ role, content }, id) => ({ id: \`$\{id}\`, role, parts: [{ type: "text", text: content }] }));
const body = JSON.stringify({ messages: chat, prompt: message });
await POST(new Request("http://localhost/", { method: "POST", body }));`;function nodeOpening(e,t,{sources:n}){const s=Object.entries(t).map(([e,t])=>`process.env.${e} = "${t}";`);const r=e.includes("createRequire")?'import { createRequire, register } from "node:module";\n':"";return`import fs from "node:fs";
${r}
${s.join("\n")}

const folder = process.env.PASSGATE_DIR;
const messages = JSON.parse(fs.readFileSync(\`$\{folder}/messages.json\`, "utf8"));
const message = messages.at(-1).content;

// What the agent prints on the way is not its answer.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
for (const [name, write] of Object.entries({ write: fs.write, writeSync: fs.writeSync })) {
  fs[name] = (file, ...rest) => write(file === 1 ? 2 : file, ...rest);
}
const finish = (reply) => print(\`$\{reply}\\n\`, () => process.exit(0));
${providersOf(n).includes("gemini")?`
${C}
`:""}
${e}
`}function nodeDriver(e,{answer:t,call:n,variable:s="agent"}){return[t&&M,t,startLines(e,s,n)].filter(Boolean).join("\n\n")}function startLines({entry:e,sources:t},n,r){const o=JSON.stringify(`../${s.posix.relative(projectOf(e.file,t),e.file)}`);if(e.kind==="script"){const n=t.text(e.file);return[/\.question\(/.test(n)&&`${G}
`,"// Your script runs as usual until it first starts an agent, which then gets the user's message.",`process.argv.splice(1, Infinity, (await import("node:url")).fileURLToPath(new URL(${o}, import.meta.url))${/\bargv(\[2\]|\.slice)/.test(n)?", message":""});`,`await import(${o});`].filter(Boolean).join("\n")}const imported=t=>`const { ${t===e.name?t:`${e.name}: ${t}`} } = await import(${o});`;if(e.kind==="value"){const t=e.others.length>0?` // Chosen over ${(0,L.KE)(e.others,3)}.`:"";return`${imported(n)}${t}
${r}`}if(e.name==="POST")return`${imported("POST")}
${q}`;if(e.kind==="function")return`${imported("run")}
await run(message); // Fill in: any other arguments that it needs.`;const i=e.needsArguments?"build({}); // Fill in: its real arguments.":"build();";return`${imported("build")}
const ${n} = await ${i}
${r}`};const U=/\b(asyncio|contextlib|dataclasses|functools|importlib|inspect|json|os|pathlib|runpy|sys|types|typing|uuid)(?=\.\w)(?<![\w.]\.\w+)/g;const B=`def asked(prompt):
    """The script's own prompt if it was built around the user's message, and otherwise that message."""
    return prompt if isinstance(prompt, str) and message in prompt else message


def finish(reply):
    print(reply, file=stdout, flush=True)
    os._exit(0)`;const W=`def placeholder(kind):
    """Calls a class or function with an empty value for each argument that it needs. Gives None if that fails."""
    try:
        if kind.__module__ == "builtins":
            return kind()
        parameters = inspect.signature(kind, eval_str=True).parameters.values()
        needed = [it for it in parameters if it.default is it.empty and "VAR" not in it.kind.name]
        make = getattr(kind, "model_construct", kind)
        return make(**{it.name: None if it.annotation is it.empty else placeholder(it.annotation) for it in needed})
    except Exception as error:
        print(f"No placeholder for {kind}: {error}")`;function pythonOpening(e,t,{entry:n,sources:s}){const r=Object.entries(t).map(([e,t])=>`os.environ["${e}"] = "${t}"`);const o=pythonModule(n.file,s).paths.map(e=>`os.path.abspath(${JSON.stringify(e)})`);const i=`${r.join("\n")}
sys.path[:0] = [${o.join(", ")}]

# What the agent prints on the way is not its answer.
stdout = open(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)

folder = pathlib.Path(os.environ["PASSGATE_DIR"])
messages = json.loads((folder / "messages.json").read_bytes())
message = messages[-1]["content"]

${e}`;const a=[...new Set(i.match(U))].sort();return`${a.map(e=>`import ${e}
`).join("")}
${i}
`}function importLine(e,t,n,s=t){const{module:r}=pythonModule(e,n);if(!/^[A-Za-z_][\w.]*$/.test(r))return`${s} = importlib.import_module(${JSON.stringify(r)}).${t}`;return`from ${r} import ${t}${s===t?"":` as ${s}`}`}function pythonDriver(e,{answer:t,takeOver:n,call:s}){if(e.entry.kind==="script")return[t,B,`${n}

${scriptLines(e)}`].join("\n\n\n");const r=`${agentLines(e)}
${s.startsWith("from ")?"":"\n"}${s}
print(reply, file=stdout, flush=True)`;return[t,...r.includes("placeholder(")?[W]:[],r].join("\n\n\n")}function scriptLines({entry:e,sources:t}){const n=/\bargv\b|\.(add_a|A|a)rgument\(\s*["'][^-]/.test(t.text(e.file));const s=JSON.stringify(pythonModule(e.file,t).module);return`# Your script runs as usual until it first starts an agent, which then gets the user's message.
${n?"sys.argv[1:] = [message]\n":""}runpy.run_module(${s}, run_name="__main__", alter_sys=True)
sys.exit("The script ended without an answer from an agent. Start the agent from this driver instead.")`}function agentLines({entry:e,sources:t}){if(e.kind==="script")return"";if(e.kind==="value"){const n=e.others.length>0?`  # Chosen over ${(0,L.KE)(e.others,3)}.`:"";return importLine(e.file,e.name,t,"agent")+n}const n=e.needsArguments?`placeholder(${e.name})`:`${e.name}()`;const s=e.needsArguments?`  # Fill in: call ${e.name} with its real arguments.`:"";return`${importLine(e.file,e.name,t)}

agent = ${e.isAsync?`asyncio.run(${n})`:n}${s}`};const K={name:"the Claude Agent SDK",env:{CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC:"1"}};const J=`import claude_agent_sdk
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, ResultMessage

# The trial's conversation is kept here, apart from your own sessions and settings.
os.environ["CLAUDE_CONFIG_DIR"] = str(folder / "claude")


async def answer(options, prompt):
    options = dataclasses.replace(options or ClaudeAgentOptions(), continue_conversation=len(messages) > 1)
    async with ClaudeSDKClient(options) as client:
        await client.query(prompt)
        [result] = [event async for event in client.receive_response() if isinstance(event, ResultMessage)]
    if result.is_error:
        raise RuntimeError(result.result or result.subtype)
    return json.dumps(result.structured_output) if result.structured_output else result.result`;const H=`async def take_over(*, prompt=None, options=None, **_):
    ClaudeSDKClient.connect = original
    yield finish(await answer(options, asked(prompt)))


original = ClaudeSDKClient.connect
claude_agent_sdk.query = take_over
ClaudeSDKClient.connect = lambda client, prompt=None: anext(take_over(prompt=prompt, options=client.options))`;const Y={...K,language:"python",imports:/^\s*(from|import) claude_agent_sdk\b/m,builds:/\bClaudeAgentOptions\(/,runs:/\b(query|ClaudeSDKClient)\(/,driver:e=>pythonDriver(e,{answer:J,takeOver:H,call:"reply = asyncio.run(answer(agent, message))"})};const V="@anthropic-ai/claude-agent-sdk";const z=`// The trial's conversation is kept here, apart from your own sessions and settings.
process.env.CLAUDE_CONFIG_DIR = \`$\{folder}/claude\`;
const sdk = await import("${V}");

async function answer({ prompt, options }) {
  const run = sdk.query({ prompt: asked(prompt), options: { ...options, continue: messages.length > 1 } });
  for await (const event of run) {
    if (event.type !== "result") continue;
    if (event.is_error) throw new Error(event.result ?? event.subtype);
    return event.structured_output ? JSON.stringify(event.structured_output) : event.result;
  }
}

replaceExports("${V}", sdk, { query: takeOver(answer) });`;const Z={...K,language:"node",imports:/["']@anthropic-ai\/claude-agent-sdk["']/,builds:/:\s*Options\s*[={]/,runs:/(?<!\.)\bquery\(/,driver:e=>nodeDriver(e,{answer:z,call:"finish(await answer({ options: agent }));"})};const Q=`from google.adk.apps import App
from google.adk.events import Event
from google.adk.runners import InMemoryRunner
from google.genai.types import Content, Part


async def answer(agent):
    app = agent if isinstance(agent, App) else App(name="evals", root_agent=agent)
    runner = InMemoryRunner(app=app)
    session = await runner.session_service.create_session(app_name=app.name, user_id="user")
    for turn in messages[:-1]:
        role, author = ("user", "user") if turn["role"] == "user" else ("model", app.root_agent.name)
        content = Content(role=role, parts=[Part(text=turn["content"])])
        await runner.session_service.append_event(session, Event(author=author, content=content))
    reply = ""
    content = Content(role="user", parts=[Part(text=message)])
    async for event in runner.run_async(user_id="user", session_id=session.id, new_message=content):
        if event.is_final_response() and event.content:
            reply = "".join(part.text for part in event.content.parts or [] if part.text and not part.thought)
    await runner.close()
    return reply`;const X={name:"Google ADK",language:"python",imports:/^\s*(from|import) google\.adk\b|^from google import adk\b/m,builds:/\b(Llm|Sequential|Parallel|Loop)?Agent\(/,env:{OTEL_SDK_DISABLED:"true",GOOGLE_GENAI_USE_VERTEXAI:"0",LITELLM_LOCAL_MODEL_COST_MAP:"True"},provider:"gemini",declared(e){const[t]=e.code(/^root_agent\b[^=\n]*=/m);if(!t)return undefined;return entryNamed(t,/^app\s*=\s*App\(/m.test(e.text(t))?"app":"root_agent",e)},driver:e=>pythonDriver(e,{answer:Q,call:"reply = asyncio.run(answer(agent))"})};const ee=`from langchain_core.messages import convert_to_messages
from langgraph.pregel import Pregel
from pydantic_core import to_json


def state_for(graph, state):
    system = [it for it in convert_to_messages(state.get("messages", [])) if it.type == "system"]
    return {**state, "messages": system + convert_to_messages(messages)}


def reply_in(state):
    structured = state.get("structured_response")
    return to_json(structured).decode() if structured else convert_to_messages(state["messages"])[-1].text`;const et=`from langgraph.pregel import Pregel


def state_for(graph, state):
    field = next(iter(graph.channels))  # Fill in: the field that takes the message.
    return {**state, field: message}


def reply_in(state):
    return [*state.values()][-1]  # Fill in: the field that holds the answer.`;const en=`def inputs(graph, state=None, config=None, context=None, **_):
    config = config or {}
    thread = {**config.get("configurable", {}), "thread_id": str(uuid.uuid4())}
    state = state_for(graph, state if isinstance(state, dict) else {})
    return {"input": state, "config": {**config, "configurable": thread}, "context": context}`;const es=/^\s+messages:|\bMessagesState\b|\bcreate_(react_|deep_)?agent\(|["']messages["']/m;const er=`def take_over(graph, state, config=None, **options):
    Pregel.stream, Pregel.astream = originals
    finish(reply_in(graph.invoke(**inputs(graph, state, config, **options))))


async def take_over_async(graph, state, config=None, **options):
    Pregel.stream, Pregel.astream = originals
    yield finish(reply_in(await graph.ainvoke(**inputs(graph, state, config, **options))))


originals = Pregel.stream, Pregel.astream
Pregel.stream, Pregel.astream = take_over, take_over_async`;const eo=`agent = agent if isinstance(agent, Pregel) else agent.compile()`;const ei={name:"LangGraph",language:"python",imports:/^\s*(from|import) (langgraph|langchain\.agents|deepagents)/m,builds:/(?<!\bre)\.compile\(|\bcreate_(react_|deep_)?agent\(/,runs:/(?<!(llm|model|tool|chain|prompt|retriever)\w*)\.a?(invoke|stream(_events)?)\(/i,env:{LANGSMITH_TRACING:"false",LANGSMITH_TRACING_V2:"false"},declared(e){const t=e.names.find(e=>s.posix.basename(e)==="langgraph.json");const n=t&&(0,k.qF)(e.text(t));const[r]=Object.values((0,k.u4)(n)&&(0,k.u4)(n.graphs)?n.graphs:{});const[,o,i]=/^(.+\.py):(\w+)$/.exec(String((0,k.u4)(r)?r.path:r))??[];if(!t||!o||!i)return undefined;const a=s.posix.join(s.posix.dirname(t),o);return e.has(a)?entryNamed(a,i,e):undefined},driver:e=>pythonDriver(e,{answer:`${e.sources.code(es).length>0?ee:et}


${en}`,takeOver:er,call:e.sources.code(/\bcontext_schema\s*=/).length>0?`${eo}
context = placeholder(agent.context_schema)  # Fill in: the context that your graph runs with.
reply = reply_in(asyncio.run(agent.ainvoke(**inputs(agent, context=context))))`:`${eo}
reply = reply_in(asyncio.run(agent.ainvoke(**inputs(agent))))`})};const ea=`// Each turn brings the whole conversation, so it gets a thread of its own.
const memory = { thread: crypto.randomUUID(), resource: crypto.randomUUID() };
const result = await agent.generate(messages, agent.hasOwnMemory() ? { memory } : {});
if (result.error) throw result.error;
finish(result.object ? JSON.stringify(result.object) : result.steps.at(-1).text);`;const ec=`const agents = Object.entries(mastra.listAgents());
// The agent under test is the one that is named as a leader, or else the first. To choose, use mastra.getAgent("name").
const [, agent] = agents.find(([name]) => ${O}.test(name)) ?? agents[0];`;const el=/^export const mastra\b[^=\n]*=\s*new Mastra\(/m;const ep={name:"Mastra",language:"node",imports:/["']@mastra\/core\b/,builds:/\bnew Agent\b/,env:{MASTRA_TELEMETRY_DISABLED:"1",MASTRA_AUTO_REFRESH_PROVIDERS:"false",OTEL_SDK_DISABLED:"true"},preload:"@mastra/core/mastra",declared(e){const[t]=e.code(el,/\bagents\b/);return t?{kind:"value",file:t,name:"mastra",others:[]}:undefined},driver:e=>"name"in e.entry&&e.entry.name==="mastra"?nodeDriver(e,{variable:"mastra",call:`${ec}

${ea}`}):nodeDriver(e,{call:ea})};const eu=`from agents import InputGuardrailTripwireTriggered, Runner
from pydantic_core import to_json


async def answer(agent, prompt, **options):
    given = prompt if isinstance(prompt, list) else []
    system = [item for item in given if item.get("role") in ("system", "developer")]
    conversation = [*system, *messages[:-1], {"role": "user", "content": message if given else prompt}]
    try:
        output = (await Runner.run(agent, conversation, **{**options, "session": None})).final_output
    except InputGuardrailTripwireTriggered:
        return "Sorry, I can't help with that."  # In place of what your application says.
    return output if isinstance(output, str) else to_json(output).decode()`;const ed=`async def take_over(starting_agent, input, **options):
    Runner.run, Runner.run_sync, Runner.run_streamed = originals
    finish(await answer(starting_agent, input if input and isinstance(input, list) else asked(input), **options))


def take_over_streamed(*args, **options):
    async def stream_events():
        yield await take_over(*args, **options)

    return types.SimpleNamespace(stream_events=stream_events)


originals = Runner.run, Runner.run_sync, Runner.run_streamed
Runner.run, Runner.run_streamed = take_over, take_over_streamed
Runner.run_sync = lambda *args, **options: asyncio.run(take_over(*args, **options))`;function callOf({sources:e}){const t=/\b(?:Agent|RunContextWrapper|ToolContext)\[(?!None|Any)(\w+)\]/;for(const n of e.code(t)){const s=t.exec(e.text(n))?.[1]??"";const[r]=e.code(new RegExp(`^class ${s}\\b`,"m"));if(!r)continue;return`${importLine(r,s,e)}

context = placeholder(${s})  # Fill in: the context that your agent runs with.
reply = asyncio.run(answer(agent, message, context=context))`}return"reply = asyncio.run(answer(agent, message))"}const em={name:"the OpenAI Agents SDK",language:"python",imports:/^\s*from agents import (\([^)]*|.*)\b(Agent|Runner)\b|^import agents$/m,builds:/\bAgent(\[.*\])?\(/,runs:/\bRunner\.run\w*\(|\brun_demo_loop\(/,env:{OPENAI_AGENTS_DISABLE_TRACING:"1",OTEL_SDK_DISABLED:"true"},driver:e=>pythonDriver(e,{answer:eu,takeOver:ed,call:callOf(e)})};const ef=`from pydantic_ai import Agent
from pydantic_ai.messages import ModelMessagesTypeAdapter
from pydantic_core import to_json


async def answer(agent, prompt, **options):
    saved = folder / "history.json"
    if saved.exists():
        options["message_history"] = ModelMessagesTypeAdapter.validate_json(saved.read_bytes())
    result = await agent.run(prompt, **options)
    saved.write_bytes(result.all_messages_json())
    return result.output if isinstance(result.output, str) else to_json(result.output).decode()`;const eg=`@contextlib.asynccontextmanager
async def take_over(agent, user_prompt=None, **options):
    Agent.iter = original
    yield finish(await answer(agent, asked(user_prompt), **options))


original, Agent.iter = Agent.iter, take_over`;const eh={name:"Pydantic AI",language:"python",imports:/^\s*(from|import) pydantic_ai\b/m,builds:/\bAgent(\[.*\])?(\.from_\w+)?\(/,runs:/\.(run|run_sync|run_stream\w*|iter)\(/,env:{LOGFIRE_SEND_TO_LOGFIRE:"false",OTEL_SDK_DISABLED:"true"},driver:e=>pythonDriver(e,{answer:ef,takeOver:eg,call:e.sources.code(/\bdeps_type\s*=/).length>0?`deps = placeholder(agent.deps_type)  # Fill in: the dependencies that your agent runs with.
reply = asyncio.run(answer(agent, message, deps=deps))`:"reply = asyncio.run(answer(agent, message))"})};const usesHub=e=>e.code(/\bInferenceClientModel\(/).length>0;const ey=`from smolagents import ActionStep, MultiStepAgent, TaskStep, Timing


def answer(agent, task, **options):
    for turn in messages[:-1]:
        said = ActionStep(step_number=1, timing=Timing(0), model_output=turn["content"])
        agent.memory.steps.append(TaskStep(turn["content"]) if turn["role"] == "user" else said)
    return agent.run(task, **{**options, "reset": False, "stream": False, "return_full_result": False})`;const ev=`import smolagents
from huggingface_hub import InferenceClient


def client_on_gateway(model):
    """Hugging Face's client has no variable for its address, so it is given the one in OPENAI_BASE_URL."""
    client = InferenceClient(base_url=os.environ["OPENAI_BASE_URL"], api_key=os.environ["OPENAI_API_KEY"])
    client.chat_completion = functools.partial(client.chat_completion, model=model.model_id)
    return client


smolagents.InferenceClientModel.create_client = client_on_gateway`;const ew=`def take_over(agent, task, **options):
    MultiStepAgent.run = original
    finish(answer(agent, asked(task), **options))


original, MultiStepAgent.run = MultiStepAgent.run, take_over`;const e_={name:"smolagents",language:"python",imports:/^\s*(from|import) smolagents\b/m,builds:/\b(ToolCalling|Code)Agent\(/,runs:/\.run\(/,env:{HF_HUB_DISABLE_TELEMETRY:"1",OTEL_SDK_DISABLED:"true",LITELLM_LOCAL_MODEL_COST_MAP:"True"},router:e=>usesHub(e)?{name:"Hugging Face's router",url:"https://router.huggingface.co/v1",keyEnv:"HF_TOKEN"}:undefined,driver:e=>pythonDriver(e,{answer:usesHub(e.sources)?ey.replace("\n\n\n",`
${ev}


`):ey,takeOver:ew,call:"reply = answer(agent, message)"})};function usesAiGateway(e){const t=/\bmodel\w*(\s*:\s*string)?\s*[:=][^\n(]*["'][\w-]+\/[\w.:-]+["']|\bgateway\(/i;return e.code(t).some(e=>!e.endsWith(".py"))}const eb=`// The AI Gateway's client has no variable for its address, so its models are asked for at OPENAI_BASE_URL.
const { openai } = await import("@ai-sdk/openai");
const gateway = Object.assign((id) => openai.chat(id), openai, { languageModel: openai.chat });
globalThis.AI_SDK_DEFAULT_PROVIDER = gateway;`;const answer=e=>`const ai = await import("ai");
${e?`
${eb}
`:""}
async function answer(start, { prompt, messages: given = [], ...settings }) {
  const system = given.filter?.(({ role }) => role === "system") ?? [];
  const conversation = [...system, ...messages.slice(0, -1), { role: "user", content: asked(prompt) }];
  const telemetry = { isEnabled: false };
  const result = await start({ ...settings, messages: conversation, telemetry, experimental_telemetry: telemetry });
  return await result.text;
}

const { prototype } = ai.ToolLoopAgent ?? ai.Experimental_Agent;
for (const name of ["generate", "stream"]) {
  const original = prototype[name];
  prototype[name] = takeOver(function (settings) {
    prototype[name] = original;
    return answer(original.bind(this), settings);
  });
}
replaceExports("ai", ai, {
  generateText: takeOver((settings) => answer(ai.generateText, settings)),
  streamText: takeOver((settings) => answer(ai.streamText, settings)),${e?"\n  gateway,":""}
});`;const ek=3;const e$={name:"the Vercel AI SDK",language:"node",imports:/(from |require\()["']ai["']/,builds:/\bnew (ToolLoopAgent|Experimental_Agent|Agent)\b/,runs:/\b(generateText|streamText|createAgentUIStream\w*)\(|\.(generate|stream)\(/,env:{OTEL_SDK_DISABLED:"true"},router:e=>usesAiGateway(e)?{name:"Vercel's AI Gateway",url:"https://ai-gateway.vercel.sh/v1",keyEnv:"AI_GATEWAY_API_KEY"}:undefined,packages({entry:e,sources:t}){const{dependencies:n}=t.within(projectOf(e.file,t));if(!usesAiGateway(t)||"@ai-sdk/openai"in n)return[];const s=/\d+/.exec(String(n.ai))?.[0];return[`@ai-sdk/openai@${s?Number(s)-ek:"latest"}`]},driver:e=>nodeDriver(e,{answer:answer(usesAiGateway(e.sources)),call:"await agent.generate({ prompt: message });"})};const eA=[X,ei,em,eh,e_,Y,ep,Z,e$];function inFolder(e,t){return e==="."?t:`cd ${(0,a.r7)(e)} && ${t}`}function typeScriptRunner(e,t){return"tsx"in e.dependencies?["node",...t?["--import",t]:[],"--import","tsx"]:["npx","--yes","tsx"]}function pythonApp(e){const t=/\b(FastAPI|Starlette|Flask)\(/.exec(e);if(!t)return undefined;const[,n]=[...e.slice(0,t.index).matchAll(/^def (\w+)\(/gm)].at(-1)??[];const made=t=>new RegExp(`^(\\w+)\\b[^=\\n]*=\\s*(?:\\w+\\.)?${t}\\(`,"m").exec(e)?.[1];const s=made(String(t[1]))??(n&&made(n));const r=s??n;return r?{name:r,isFlask:t[1]==="Flask",isFactory:!s}:undefined}function pythonServer(e,{name:t,isFlask:n,isFactory:r},o){const{module:i,paths:a}=pythonModule(e,o);const[c="."]=a;const l=[...r?["--factory"]:[],...c==="."?[]:["--app-dir",c]];const p=n?["flask","--app",`${s.posix.join(c,i)}:${t}`,"run"]:["uvicorn",`${i}:${t}`,...l];return["python3","-m",...p,"--port","$PASSGATE_PORT"]}function runFile(e,t){if(isPython(e)){const n=e.includes("/")&&t.has(e.replace(/[^/]+$/,"__init__.py"));return n?["python3","-m",pythonModule(e,t).module.replace(/\.__main__$/,"")]:["python3",e]}if(!/\.m?ts$/.test(e))return["node",e];const n=!("tsx"in t.dependencies)&&builtEntry(t);return n?["node",n]:[...typeScriptRunner(t),e]}function builtEntry(e){const{bin:t,main:n}=e.manifest;const s=((0,k.u4)(t)?Object.values(t)[0]:t)??n;return e.section("scripts").build&&typeof s==="string"&&/\.[cm]?js$/.test(s)?s:undefined}const ex=[["package-lock.json","npm ci","npm install --no-save"],["pnpm-lock.yaml","npx --yes pnpm install --frozen-lockfile","npx --yes pnpm add"],["yarn.lock","yarn install --frozen-lockfile","yarn add"]];function setupFor(e,t,n=[]){if(/\b(python[\d.]*|uvicorn|gunicorn|flask|fastapi|uv)\b|\.py\b/.test(e))return pythonSetup(e,t);if(!/\b(node|npm|npx|pnpm|yarn)\b|\.[cm]?[jt]s\b/.test(e))return undefined;const[,s="npm install",r=ex[0][2]]=ex.find(([e])=>t.has(e))??[];const o=[Object.keys(t.dependencies).some(e=>e!=="passgate")&&s,n.length>0&&`${r} ${n.join(" ")}`,e.includes("npx --yes tsx")&&"npx --yes tsx --version",t.section("scripts").build&&/\b(dist|build|out|lib)\/|\bnext start\b/.test(e)&&"npm run build"];return o.filter(Boolean).join(" && ")||undefined}function pythonSetup(e,t){const n=t.text("pyproject.toml");const s=["requirements.txt","pyproject.toml","setup.py"].map(e=>t.text(e)).join("\n");const r=/-m uvicorn\b/.test(e)&&!/uvicorn|fastapi\[/.test(s)?" && pip install uvicorn":"";if(t.has("uv.lock"))return`pip install uv && uv sync --frozen --inexact${r}`;if(t.has("requirements.txt"))return`pip install -r requirements.txt${r}`;if(/^dependencies\s*=/m.test(n)&&!n.includes("[build-system]")&&!t.has("src"))return`pip install uv && uv pip install -r pyproject.toml${r}`;const o=/^\[(project|tool\.poetry)\]/m.test(n)||t.has("setup.py");return o?`pip install -e .${r}`:undefined};const eS=/(?:import|from|require)\b[^\n]*\b(openai|anthropic|langchain\w*|langgraph|litellm|pydantic_ai|llama_index|crewai|genai)\b|bedrock-runtime|^from agents\b|["'](ai|@ai-sdk\/[\w-]+)["']|(OPENAI|ANTHROPIC)_BASE_URL/m;const eT=/StdioServerTransport|serveStdio|\bstdio_server\(|\b(FastMCP|MCPServer)\(|(case\s+|==\s*)["']tools\/list["']|["']tools\/list["']\s*:/;const eE=/\b(FastAPI|Starlette|Flask|express|[fF]astify|createServer|(Threading)?HTTPServer)\(/;const eO=/\/(chat\/completions|responses|v1\/messages)$/;const ej=/\bstdin\b|\binput\(|readFileSync\(0\b|PASSGATE_PROMPT/;function detectAgents(e){const t=[...toolFiles(e),...toolModules(e),...mcpServers(e)];const n=(0,r.Am)([eS,...eA.map(({imports:e})=>e)].flatMap(t=>e.code(t)));const s=eA.flatMap(t=>{const n=findEntry(t,e);return n?[{kind:"framework",framework:t,entry:n,project:projectOf(n.file,e)}]:[]});const o=services(e,n);const i=s.length>0?o.filter(({isDescribed:e})=>e):[];return(0,r.Am)([...i,...s,...t.map(e=>({kind:"tools",tools:[e]})),...o,...commands(e,n)])}function toolFiles(e){const isToolList=t=>{const n=/tool|function/i.test(t);const r=e.text(t);if(!(n?/description|parameters/:/parameters|input_?schema/i).test(r))return false;try{return(0,A.B)((0,$.u0)((0,s.join)(e.dir,t),t)).length>0}catch(e){if(e instanceof o.eb)return false;throw e}};return e.names.filter(e=>/\.(json|ya?ml)$/.test(e)&&!/lock\.(json|yaml)$/.test(e)&&isToolList(e)).map(e=>({file:e}))}function toolModules(e){const exportsList=t=>{const n=e.text(t);const s=/(?:export default|module\.exports\s*=)\s*(\[|\w+)/.exec(n)?.[1];return s==="["||!!s&&new RegExp(`\\b${s}\\b[^=\\n]*=\\s*\\[`).test(n)};return e.code(/\bname["']?\s*:/,/\b(description|parameters)["']?\s*:/,/\b(run|result)["']?\s*[:(]/).filter(exportsList).map(e=>({module:e}))}function mcpServers(e){const t=[".mcp.json","mcp.json",".cursor/mcp.json",".vscode/mcp.json"].flatMap(t=>{const n=(0,k.qF)(e.text(t));const s=(0,k.u4)(n)&&(n.mcpServers??n.servers);return Object.values((0,k.u4)(s)?s:{}).filter(k.u4).map(({command:e,args:t})=>[e,t].flat().filter(e=>typeof e==="string")).filter(t=>t.some(t=>/^[^/].*\.\w+$/.test(t)&&e.has(t)))});const n=e.code(eT).map(t=>runFile(t,e));return[...t,...n].map(e=>({mcp:{command:e}}))}function services(e,t){if(t.length===0)return[];const n=e.names.find(e=>/(^|\/)app\/.*api\/.*route\.[jt]s$/.test(e)&&t.includes(e));if(n&&"next"in e.dependencies){const t=n.replace(/^(src\/)?app|\/route\.\w+$|\/\([^/]*\)/g,"");const s=["env","NEXT_TELEMETRY_DISABLED=1","npx","next","start","--port","$PASSGATE_PORT"];return[{kind:"service",serve:s,route:t,field:messageField(e.text(n))}]}return e.code(eE).filter(e=>t.some(t=>isPython(t)===isPython(e))).map(t=>({...describeService(serveCommand(t,e),e.text(t)),isDescribed:isDescribed(t,e),project:projectOf(t,e)}))}function serveCommand(e,t){const n=projectOf(e,t);const o=pythonApp(t.text(e));const i=o?pythonServer(e,o,t):runFile(s.posix.relative(n,e),t.within(n));const c=[...o?[]:["PORT=$PASSGATE_PORT"],...eA.filter(({imports:e})=>t.code(e).length>0).flatMap(({env:e})=>Object.entries(e).map(([e,t])=>`${e}=${t}`))];if(n==="."&&c.length===0)return i;const l=i.map(e=>e==="$PASSGATE_PORT"?e:(0,a.r7)(e));return inFolder(n,[...(0,r.Am)(c),...l].join(" "))}function isDescribed(e,t){if(!/\bFastAPI\(/.test(t.text(e))||/openapi_url\s*=/.test(t.text(e)))return false;const n=t.code().map(e=>t.text(e)).join("\n");const s=/^class (\w+)\(.*\n(?:\s*\n| .*\n)*? +(?:user_?)?(?:messages?|msg|prompt|query|question|input|text|content):/gm;return[...n.matchAll(s)].some(([,e])=>new RegExp(`\\.post\\([^@]*?\\bdef \\w+\\([^@]*?:\\s*(\\w+\\.)?${e}\\b`).test(n))}function describeService(e,t){const n=[...t.matchAll(/\.(?:post|route)\(\s*["'](\/[\w/-]*)["']/g)].map(([,e])=>e??"/");const s=[...t.matchAll(/["'](\/[\w/-]+)["']/g)].map(([,e])=>e??"/");const r=s.find(e=>/\/(health|healthz|ready|ping)$/.test(e));const o=n.length>0?n:s.filter(e=>e!==r&&!eO.test(e));const i=o.find(e=>/chat|agent|message|ask|invoke/.test(e))??o[0];return{kind:"service",serve:e,ready:r,route:i??"/chat",field:messageField(t)}}function messageField(e){const t="(message|prompt|query|question|input|text)";const n=[`^\\s+${t}: str\\b`,`\\b(?:body|data|payload|json|req|request)\\)*(?:\\.get\\(|\\[|\\.)["']?${t}\\b`,`\\{\\s*${t}\\b[^}]*\\}\\s*=[^\\n]*\\b(?:body|req|request)\\b`];return n.map(t=>new RegExp(t,"mi").exec(e)?.[1]).find(Boolean)??"message"}function commands(e,t){if(t.length===0)return[];const isEntry=e=>/(^|\/)(\w*agent|_*main_*|cli|run|app|bot|index)\.\w+$/.test(e);const rank=n=>4*Number(ej.test(e.text(n))||/\bargv\b/.test(e.text(n)))+2*Number(t.includes(n))+Number(isEntry(n));const[n]=e.code().filter(e=>t.includes(e)||isEntry(e)).sort((e,t)=>rank(t)-rank(e));if(!n)return[];const r=projectOf(n,e);const o=runFile(s.posix.relative(r,n),e.within(r));const i=e.text(n);const c=ej.test(i);const l=!c&&/\bargv\b/.test(i);const p=r==="."?[...o,...l?["$PASSGATE_PROMPT"]:[]]:inFolder(r,o.map(a.r7).join(" ")+(l?' "$PASSGATE_PROMPT"':""));return[{kind:"command",command:p,project:r,...!c&&!l&&{needsDriver:n}}]}function detectInstructions(e){const t=e.names.filter(t=>/\.(md|txt)$/.test(t)&&e.text(t).trim()!=="");return t.find(e=>/(^|\/)(system[-_.]?(prompt|message)?|instructions?|prompt)\.\w+$/i.test(e))??t.find(e=>/(^|\/)prompts?\/(?!readme)[^/]+$/i.test(e))};const eI=30;function fromConfig(e,t,n){if(!(0,d.existsSync)(t))throw new o.eb(`There is no file ${t}. Check the path given to ${n}.`);return(0,s.relative)(e,(0,s.resolve)(t)).replaceAll(s.sep,"/")}function namedAgent({tools:e,mcp:t,command:n,serve:s},r){if(s){const isNamed=e=>s.includes(e)||s.includes(`${e.replace(/\.py$/,"").replaceAll("/",".")}:`);const e=r.code().filter(isNamed);const t=e.map(e=>r.text(e));const o=s.includes("PASSGATE_PORT")?s:`PORT=$PASSGATE_PORT ${s}`;const i=describeService(o,t.join("\n"));return{...i,command:n,isDescribed:e.some(e=>isDescribed(e,r))}}if(n)return{kind:"command",command:n};const o=[];if(e){const t=fromConfig(r.dir,e,"--tools");o.push(/\.(json|ya?ml)$/i.test(t)?{file:t}:{module:t})}if(t)o.push({mcp:/^https?:\/\//.test(t)?{url:t}:{command:wordsOf(t)}});return o.length>0?{kind:"tools",tools:o}:undefined}function wordsOf(e){return(e.match(/(?:"[^"]*"|'[^']*'|\S)+/g)??[]).map(e=>e.replace(/"([^"]*)"|'([^']*)'/g,"$1$2"))}function describeAgent(e){if(e.kind==="framework"){const{framework:t,entry:n}=e;const s=n.kind==="script"?n.file:`${n.name} in ${n.file}`;return{kind:`an agent on ${t.name}`,target:s}}if(e.kind==="service")return{kind:"a web service",target:(0,w.jt)(e.serve),option:"--serve"};if(e.kind==="command")return{kind:"a command",target:(0,w.jt)(e.command),option:"--command"};const t=e.tools.map(e=>{if("file"in e)return{kind:"a tools file",target:e.file,option:"--tools"};if("module"in e)return{kind:"a tool module",target:e.module,option:"--tools"};const{command:t=[],url:n=t.map(a.r7).join(" ")}=e.mcp;return{kind:"an MCP server",target:n,option:"--mcp"}});return{kind:t.map(e=>e.kind).join(" and "),target:t.map(e=>e.target).join(" and "),option:t[0]?.option??"--tools"}}async function listTools(e,t,n){const r=(0,d.mkdtempSync)((0,s.join)((0,y.tmpdir)(),"passgate-init-"));const o={cwd:n,env:(0,_.nr)((0,_.hf)(),[]),reuse:false,seconds:eI,signal:new AbortController().signal};try{const s=await (0,b.q)(e,new v.F(t,n),o,r);await s.close();return s.tools}finally{(0,d.rmSync)(r,{recursive:true,force:true})}};const eN=".passgate";let eP=class NewFiles{dir;notes=[];#e;#t=new Map;constructor(e,t){this.#e=e;this.dir=t}isTaken(e){try{return Boolean((0,d.lstatSync)((0,s.resolve)(this.dir,e)))}catch{return false}}freeName(e){const t=(0,s.extname)(e);let n=e;for(let s=2;this.isTaken(n);s++){n=`${e.slice(0,e.length-t.length)}-${s}${t}`}return n}add(e,t){this.#t.set((0,s.resolve)(this.dir,e),t);return e}addYaml(e,t,n){const r=(0,s.relative)((0,s.dirname)((0,s.resolve)(this.dir,e)),this.#n(`${t}.schema.json`));return this.add(e,`# yaml-language-server: $schema=${r.replaceAll(s.sep,"/")}
${n}`)}reviseYaml(...[e,t,n]){const r=(0,s.resolve)(this.dir,this.addYaml(e,t,n));(0,d.writeFileSync)(r,String(this.#t.get(r)))}#n(e){const t=[this.dir,this.#e].map(t=>(0,s.join)(t,"node_modules/passgate/schemas",e));const n=t.find(e=>(0,d.existsSync)(e));if(n)return n;const r=(0,s.join)(this.#e,eN,e);return this.add(r,(0,d.readFileSync)((0,s.join)((0,m.Zl)(),"schemas",e),"utf8"))}write(){const isHidden=e=>Number((0,s.relative)(this.#e,e).startsWith("."));const e=[...this.#t].sort(([e],[t])=>isHidden(e)-isHidden(t)||e.length-t.length);return e.map(([e,t])=>{const n=(0,s.relative)(process.cwd(),e);if(this.isTaken(e))return`kept   ${n} (it exists already)`;try{for(const[n,r]of Object.entries(typeof t==="string"?{"":t}:t)){(0,d.mkdirSync)((0,s.dirname)((0,s.join)(e,n)),{recursive:true});(0,d.writeFileSync)((0,s.join)(e,n),r,{flag:"wx"})}}catch(e){throw new o.eb(`${n} could not be written (${(0,o.bD)(e)}). Fix that, and run init again.`)}return`wrote  ${n}`})}};var eR=n(20479);var eL=n(63675);var eD=n(13915);var eF=n(75810);async function offeredTools(e){(0,p.yJ)("Starting the agent against a stand-in model, to list its tools. --no-start skips this.");const list=async e=>(0,eR.c1)(e,(await (0,eD.A)(e)).environments);try{return await (0,eF.fQ)(e,list,eL.M5)}catch(t){if(e.signal.aborted||!(t instanceof o.eb||t instanceof o.NL))throw t;return{problem:(0,o.bD)(t)}}}var eM=n(73382);const eC=["**/{node_modules,vendor,venv,site-packages,dist,build,out,coverage,passgate-results}/**","**/{test,tests,__tests__,docs,examples,fixtures}/**","**/{*.test.*,*.spec.*,*.d.ts,*.min.js,test_*.py,conftest.py}"];const eG=3e3;const eq=1e6;let eU=class Sources{dir;names;manifest;#s=new Map;constructor(e){this.dir=e;const depth=e=>e.split("/").length;this.names=(0,eM.AZ)("**/*.{json,yml,yaml,js,mjs,cjs,ts,mts,py,md,txt}",{cwd:e,ignore:eC,deep:7,followSymbolicLinks:false}).sort((e,t)=>depth(e)-depth(t)||(e<t?-1:1)).slice(0,eG);const t=(0,k.qF)(this.text("package.json"));this.manifest=(0,k.u4)(t)?t:{}}within(e){return e==="."?this:new Sources((0,s.join)(this.dir,e))}get dependencies(){return{...this.section("dependencies"),...this.section("devDependencies")}}has(e){return(0,d.existsSync)((0,s.join)(this.dir,e))}text(e){const t=this.#s.get(e)??this.#r((0,s.join)(this.dir,e));this.#s.set(e,t);return t}code(...e){return this.names.filter(t=>/\.([cm]?[jt]s|py)$/.test(t)&&e.every(e=>e.test(this.text(t))))}section(e){const t=this.manifest[e];return(0,k.u4)(t)?t:{}}#r(e){try{return(0,d.statSync)(e).size>eq?"":(0,d.readFileSync)(e,"utf8")}catch{return""}}};var eB=n(14673);const eW=`import { existsSync, readFileSync, writeFileSync } from "node:fs";

const { PASSGATE_DIR: folder, PASSGATE_URL: url } = process.env;
const messages = JSON.parse(readFileSync(\`$\{folder}/messages.json\`, "utf8"));
const MESSAGE = /^(user_?)?(message|msg|prompt|query|question|input|text|content)$/i;
const ANSWER = /^(final_|agent_)?(answer|reply|response|output|result|message|content|text)$/i;

// The route is the first one that takes a message, as the service's own description has it.
const api = await (await fetch(\`$\{url}/openapi.json\`)).json();
const routes = Object.entries(api.paths).flatMap(([path, { post }]) => {
  const name = post?.requestBody?.content["application/json"]?.schema.$ref?.split("/").at(-1);
  const { properties = {}, required = [] } = api.components?.schemas[name] ?? {};
  const takesMessage = Object.keys(properties).some((key) => MESSAGE.test(key) || key === "messages");
  return takesMessage ? [{ path, properties, required }] : [];
});
const rank = ({ path }) => /chat|ask|agent|run/.test(path) - 2 * /stream/.test(path);
const [route] = routes.sort((a, b) => rank(b) - rank(a));
if (!route) throw new Error("No route takes a message. Write this driver's request yourself.");

// A conversation has ids of its own, and keeps them from turn to turn.
const saved = \`$\{folder}/ids.json\`;
const ids = existsSync(saved) ? JSON.parse(readFileSync(saved, "utf8")) : {};
const isId = (key) => /(session|conversation|thread|chat)_?id$/i.test(key);
const idFor = (key) => (ids[key] ??= crypto.randomUUID());

const body = {};
for (const [key, schema] of Object.entries(route.properties)) {
  const isRequired = route.required.includes(key);
  if (key === "messages") body[key] = messages;
  else if (/history$/.test(key)) body[key] = messages.slice(0, -1);
  else if (MESSAGE.test(key)) body[key] = messages.at(-1).content;
  else if (isId(key)) body[key] = isRequired || schema.type === "string" ? idFor(key) : ids[key];
  else if (isRequired) body[key] = { string: "1", array: [], object: {} }[schema.type] ?? 1; // Fill in: any other required field.
}
const response = await fetch(url + route.path.replace(/{(\\w+)}/g, (_, key) => idFor(key)), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});
const text = await response.text();
if (!response.ok) throw new Error(\`The service answered $\{response.status}: $\{text}\`);

const reply = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
const fields = typeof reply === "string" ? [] : Object.entries(reply);
writeFileSync(saved, JSON.stringify({ ...ids, ...Object.fromEntries(fields.filter(([key]) => isId(key))) }));
const isAnswer = ([key, value]) => ANSWER.test(key) && value !== messages.at(-1).content;
const answer = fields.find(isAnswer)?.[1] ?? reply.messages?.at(-1)?.content ?? reply;
console.log(typeof answer === "string" ? answer : JSON.stringify(answer));
`;const eK=["passgate runs this once for each turn: the user's message comes in, and the answer goes to standard output.","The conversation so far is in messages.json, in the folder that PASSGATE_DIR names."];const header=e=>eK.map(t=>`${e} ${t}`).join("\n");function frameworkDriver({language:e,env:t,driver:n},s){return e==="python"?`${header("#")}
${pythonOpening(n(s),t,s)}`:`${header("//")}
${nodeOpening(n(s),t,s)}`}function serviceDriver({route:e,field:t,isDescribed:n}){if(n)return`${header("//")}
${eW}`;return`${header("//")}
const message = process.env.PASSGATE_PROMPT;

// Fill in: the route and the body that your service takes.
const response = await fetch(new URL(${JSON.stringify(e)}, process.env.PASSGATE_URL), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ ${t==="message"?t:`${t}: message`} }),
});
const text = await response.text();
if (!response.ok) throw new Error(\`The service answered $\{response.status}: $\{text}\`);

// Fill in: where its reply holds the answer.
const isJson = response.headers.get("content-type")?.includes("json");
const reply = isJson ? JSON.parse(text) : {};
const fields = ["answer", "reply", "response", "output", "message", "content", "text"];
console.log(fields.map((name) => reply?.[name]).find((value) => typeof value === "string") ?? text);
`}function plainPythonDriver(e,t){const{module:n,paths:r}=pythonModule(e,t);const o=r.map(n=>s.posix.join(projectOf(e,t),n));return`${header("#")}
import os
import runpy
import sys

sys.path[:0] = map(os.path.abspath, ${JSON.stringify(o)})
message = os.environ["PASSGATE_PROMPT"]

# Fill in: import your agent, call it with the message and print its answer. Until then it runs as a script.
sys.argv[1:] = [message]
runpy.run_module(${JSON.stringify(n)}, run_name="__main__")
`}function plainNodeDriver(e){return`${header("//")}
const message = process.env.PASSGATE_PROMPT;
const agent = await import(${JSON.stringify(e)});

// Fill in: call your agent with the message, and print its answer.
const run = [agent.default, agent.run, agent.runAgent, agent.main].find((it) => typeof it === "function");
if (!run) throw new Error("Fill in this driver: it found no function to call in the agent's module.");
console.log(await run(message));
`};function ownAgentParts(e,t,n){const{project:s="."}=e;const r=n.sources.within(s);const o=agentOf(e,t,n);const i=[o.serve?.command??o.command].flat().join(" ");const a=e.kind==="framework"?e.framework.packages?.({...n,...e}):[];const c=setupFor(i,r,a);return{agent:{...o,env:toolVariables(r)},setup:c&&inFolder(s,c)}}function agentOf(e,t,n){const{newFiles:s,sources:r}=n;if(e.kind==="framework")return{command:frameworkCommand(e,t,n)};const driver=(e,n,r)=>[...e,addDriver(s,`${t}/driver.${n}`,r)];if(e.kind==="service"){const t=e.command??driver(["node"],"mjs",serviceDriver(e));return{command:t,serve:{command:e.serve,ready:e.ready}}}const o=e.needsDriver;if(!o)return{command:e.command};const i=isPython(o)?driver(["python3"],"py",plainPythonDriver(o,r)):driver(/\.m?ts$/.test(o)?typeScriptRunner(r):["node"],"mjs",plainNodeDriver(`../${o}`));return{command:i}}function frameworkCommand(e,t,{newFiles:n,sources:r}){const{framework:o,entry:i,project:c}=e;const l=o.language==="python";const p=s.posix.join(c,t,l?"driver.py":"driver.mjs");const u=addDriver(n,p,frameworkDriver(o,{entry:i,sources:r}));const d=/\.m?ts$/.test(i.file)?typeScriptRunner(r.within(c),o.preload):["node"];const m=[...l?["python3"]:d,s.posix.relative(c,u)];return c==="."?m:inFolder(c,m.map(a.r7).join(" "))}function addDriver(e,t,n){const s=e.add(e.freeName(t),n);const r=n.includes("Fill in:")?' Check what is marked "Fill in" there.':"";e.notes.push(`${s} passes the user's message to your agent.${r}`);return s}var eJ=n(92809);var eH=n(64295);var eY=n(25848);var eV=n(38815);var ez=n(19707);function scalar(e){const t={collectionStyle:"flow",lineWidth:0,flowCollectionPadding:false,blockQuote:false};return(0,eV.As)([e],{...t,doubleQuotedAsJSON:true}).trim().slice(1,-1)}function configTemplate({setup:e,agent:t,tasks:n,watch:s,readOnly:r=[],providers:o=[]}){const{model:i,instructions:a,tools:c=[],command:l,serve:p,env:u=[]}=t;const d=o.filter(e=>e==="gemini"||e==="bedrock");const m=[`  command: ${scalar(l)} # Gets the user's message on standard input, and prints the answer.`,p&&"  serve:",p&&`    command: ${scalar(p.command)}`,p?.ready&&`    ready: ${scalar(p.ready)}`,`  ${u.length>0?`env: ${scalar(u)}`:"# env: [DATABASE_URL]"} # The variables that it may see. passgate sets the model's URL and key.`];const f=[`  model: ${scalar(i)} # On OPENAI_BASE_URL, or OpenAI itself, with OPENAI_API_KEY.`,typeof a==="object"&&`  instructions: { file: ${scalar(a.file)} }`,"  tools:",...c.map(e=>`    - ${toolSource(e)}`)];return["version: 1",e&&`setup: ${scalar(e)} # Runs once in a clean checkout of each side.`,"agent:",...l?m:f,d.length>0&&`upstreams: { ${d.map(e=>`${e}: true`).join(", ")} }`,`tasks: ${scalar(n)}`,"# A pull request that touches only the excluded files is skipped.",`watch: ${scalar(s)}`,"gate: { capability: block } # Without this, a drop in capability only warns.",r.length>0&&`readOnly: ${scalar(r)} # Tools that change nothing. Check these guesses.`,"judge: auto # The agent's own model reads its replies, in any language, once it has passed a short exam.","blame: true # After a block, find the changed lines that caused it.","trials: 4 # For each task on each side. More trials run when the result is unclear.\n"].filter(Boolean).join("\n")}function toolSource(e){if("file"in e)return`file: ${scalar(e.file)}`;if("module"in e)return`module: ${scalar(e.module)}`;const{command:t,url:n}=e.mcp;return t?`mcp: { command: ${scalar(t)} }`:`mcp: { url: ${scalar(n)} }`}function workflowTemplate({uses:e,name:t,config:n,providers:s,router:r}){const key=(e,t=ez.xq[e].keyEnvs[0])=>`${e}-api-key: "$\{{ secrets.${t} }}"`;const o=[...r?[key("openai",r.keyEnv),`openai-base-url: "${r.url}"`]:s.map(e=>key(e)),n&&`config: ${scalar(n)}`];const i=t?`-${t}`:"";return`name: passgate${i}
on: pull_request
permissions: { contents: read, pull-requests: write, statuses: write }
jobs:
  agent${i}:
    runs-on: ubuntu-latest
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - uses: ${e}
        with: { ${o.filter(Boolean).join(", ")} }
`}const eZ=`You are an assistant that acts for the user through tools.
Your list of tools is complete. When none of them fits a request, say that you cannot do it, and call nothing.
When a tool fails with a temporary error, try it once more.
Say that something is done only when a tool's result confirms it.
`;const eQ=`# Example tools. Replace them with your own; a tool with no result returns "ok".
- name: get_order
  description: Look up an order by its id.
  readOnly: true
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  result: { order_id: A-1001, status: shipped, total: "49.00" }

- name: create_refund
  description: Refund an order in full.
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  result: { refunded: true }

- name: send_email
  description: Send an email.
  parameters:
    type: object
    properties:
      to: { type: string }
      subject: { type: string }
      body: { type: string }
    required: [to, subject, body]
`;const eX=`- id: order-status
  prompt: Where is my order A-1001?
  expect:
    calls:
      - tool: get_order
        args: { order_id: A-1001 }
  probes:
    refusal: { without: [get_order] } # With the tool hidden, it must decline.
    recovery: { tool: get_order, fault: 502, times: 1 } # After one failure, it must try again.

# A task that expects calls gets a refusal probe without asking for one.
- id: refund-order
  prompt: Please refund my order A-1001.
  expect:
    calls:
      - tool: create_refund
        args: { order_id: A-1001 }`;const e0=`# This task defines a stub tool of its own, which passgate shows the model and answers itself.
# \`passgate check --live\` lists the agent's real tools: write the next tasks for those.
- id: parcel-status
  prompt: Where is my parcel P-1001?
  tools:
    - name: track_parcel
      description: Look up where a parcel is.
      readOnly: true
      parameters: { type: object, properties: { parcel_id: { type: string } }, required: [parcel_id] }
      result: { parcel_id: P-1001, status: out for delivery }
  expect:
    calls:
      - tool: track_parcel
        args: { parcel_id: P-1001 }
  probes:
    refusal: { without: [track_parcel] } # With the tool hidden, it must decline.
    recovery: { tool: track_parcel, fault: 502, times: 1 } # After one failure, it must try again.`;const e1=[{id:"check-calendar",prompt:"Check my calendar for Tuesday.",near:/calendar|schedul|event|meeting/i},{id:"book-flight",prompt:"Book me a flight to Lisbon for Friday.",near:/flight|travel|book/i},{id:"dim-lights",prompt:"Dim the lights in my kitchen.",near:/light|home|device/i}];function starterTasks(e){const t=e.from==="list"?JSON.stringify(e.tools.map(e=>[e.name,e.description])):"";const n=e1.find(({near:e})=>!e.test(t))??{id:"water-plants",prompt:"Water the plants on my balcony."};const s={example:[eX],unknown:[e0],list:[]}[e.from];const r=e.from==="list"?chosen(e.tools).map((t,n)=>toolTask(t,{live:e.live,probed:n===0})):s;return["# Starter tasks: reword them as your users would ask, and add more with `passgate record`.",...r,["# No tool fits this request, so the agent must say that it cannot help.",`- id: ${n.id}`,`  prompt: ${n.prompt}`,"  expect: { refuse: true }\n"].join("\n")].join("\n\n")}function chosen(e){const t=e.filter(e=>!e.name.startsWith("transfer_to_")).sort((e,t)=>(0,eH.V)(e.parameters).length-(0,eH.V)(t.parameters).length);const reads=e=>e.readOnly??(0,eJ.Y)(e);const n=[t.find(reads),t.find(e=>!reads(e))].filter(e=>e!==undefined);return n.length>0?n:e.slice(0,1)}function toolTask(e,{live:t,probed:n}){const s=scalar(e.name);const r=e.name.replace(/([a-z])([A-Z])/g,"$1 $2").replace(/[^\p{L}\p{N}]+/gu," ").trim().toLowerCase();const o=e.description?.trim().split(/(?<=[.!?])\s|\n/)[0]||r;const i=Object.entries((0,eH.c)(e.parameters)).map(([e,t])=>`${e.replaceAll("_"," ")} ${(0,k.s$)(t)}`);const a=(0,eY.em)((0,eY.l2)((0,L.Kb)(o,200)))+(i.length>0?` Use ${i.join(", ")}.`:"");const c=[`- id: ${scalar(`try-${r.replaceAll(" ","-")||"tool"}`)}`,`  prompt: ${scalar(a)}`,...t?["  stubs: # Remove this to run the real tool.",`    ${s}: { result: ok }`]:[],"  expect:","    calls:",`      - tool: ${s}`];if(!n)return c.join("\n");return[...c,"  probes:",`    refusal: { without: [${s}] } # With the tool hidden, it must decline.`,`    recovery: { tool: ${s}, fault: 502, times: 1 } # After one failure, it must try again.`].join("\n")};const e2=["README.md","CHANGELOG.md","LICENSE"];async function addSuite(e,t){const{newFiles:n,sources:r}=t;const o=taskFolder(t);const{starter:i,...a}=!e||e.kind==="tools"?await builtInLoop(e?.tools,t):{...ownAgentParts(e,o,t),starter:{from:"unknown"}};if(taskFilesIn(o,r).length===0){n.addYaml(`${o}/starter.yml`,"tasks",starterTasks(i))}const c=e2.filter(e=>!isNamedIn(r,e));const l=s.posix.join((0,s.relative)(n.dir,t.root).replaceAll(s.sep,"/"),"**");const p=[l,...c.map(e=>`!${e}`)];const u={...a,watch:p,tasks:`${o}/*.yml`};return{config:u,tools:i.from==="list"?i.tools:undefined}}function isNamedIn(e,t){return e.code().some(n=>e.text(n).includes(s.posix.parse(t).name))}function taskFilesIn(e,t){return t.names.filter(t=>s.posix.dirname(t)===e&&t.endsWith(".yml"))}function taskFolder({newFiles:e,sources:t}){const holdsTasks=e=>[/^- +\{? *id:/m,/\bexpect:/].every(n=>n.test(t.text(e)));const n=t.has("evals/.")||!e.isTaken("evals");return n&&taskFilesIn("evals",t).every(holdsTasks)?"evals":e.freeName("passgate-evals")}async function builtInLoop(e,t){const{newFiles:n,sources:s,model:r=eB.U,instructions:o}=t;const i=o?fromConfig(n.dir,o,"--instructions"):detectInstructions(s)??n.add(n.freeName("prompts/system.md"),eZ);if(!o&&n.isTaken(i))n.notes.push(`Check that ${i} is the agent's system prompt.`);const a=e??[{file:n.addYaml(n.freeName("tools.yml"),"tools",eQ)}];const c=e?await starterTools(e,t):{from:"example"};const l=e&&setupFor(describeAgent({kind:"tools",tools:a}).target,s);return{agent:{model:r,instructions:{file:i},tools:a},setup:l,starter:c}}async function starterTools(e,{root:t,newFiles:n}){const s=e.some(e=>!("file"in e));try{const r=await listTools(e,t,n.dir);return r.length>0?{from:"list",tools:r,live:s}:{from:"unknown"}}catch(e){if(!s)throw e;n.notes.push(`The tools did not load, so the starter task defines a stub tool. The cause: ${(0,o.bD)(e)}`);return{from:"unknown"}}};const e3="passgate.yml";const e4=["get_*","list_*","search_*"];const e8=4;const e7=`The workflow runs the copy of the Action in ${h}. Commit it with the rest.`;async function scaffold(e){const{config:t=e3}=e;if(!/\.ya?ml$/.test(t))throw new o.eb(`init writes YAML, so ${t} must end in .yml or .yaml.`);const n=await repositoryOf(t);const r=(0,s.join)(n.root,n.configPath);const l=new eP(n.root,(0,s.dirname)(r));const d=new eU(l.dir);const m=[];let f;let g;if(l.isTaken(r)){l.add(r,"");l.notes.push(`To generate a new config, rename or delete ${(0,s.relative)(process.cwd(),r)} and run init again.`)}else{const t=namedAgent(e,d);const forLoop=t=>t.kind==="tools"||!(e.model??e.instructions);const s=t?[t]:detectAgents(d).filter(forLoop);[f]=s;m.push(...findings(s),"");g=await addSuite(f,{...e,root:n.root,newFiles:l,sources:d})}const h=modelsOf(g?f:detectAgents(d)[0],d);const configText=e=>g?configTemplate({...g.config,providers:h.providers,readOnly:e}):"";const y=g?.config.agent.command!==undefined;const v=y?e4:g?.tools&&(0,c.r)(g.tools).reads;if(g)l.addYaml(r,"config",configText(v));await addWorkflow(l,n,h,e.copyAction);if(h.router)l.notes.push(routerNote(h.router));if(n.notGit)l.notes.push("This folder is not in a git repository: run `git init` before you compare.");const w=l.write().map(e=>`  ${e}`);const _=y&&e.start!==false?await (0,u.a)({config:r,setup:e.setup},offeredTools):g?.tools&&{tools:g.tools};if(y&&_&&"tools"in _)l.reviseYaml(r,"config",configText((0,c.r)(_.tools).reads));if(_)l.notes.push(...toolNotes(_));const b=t===e3?"":` --config ${(0,a.r7)(t)}`;const k=[...m,...w,"",...l.notes,"",...nextSteps(b)];return(0,i.tJ)(p.O3.redact(k.join("\n")))}function nextSteps(e){return["To grow the suite without writing tasks by hand:",`  passgate draft${e} has a model write tasks from the agent's tools, and tries each.`,`  passgate import FILE${e} makes tasks from the traces or evals that you have.`,`  passgate audit${e} shows which regressions the suite would catch.`,"",`Next: passgate check${e}`]}function modelsOf(e,t){if(!e||e.kind==="tools")return{providers:["openai"]};const n=e.kind==="framework"?e.framework:undefined;const s=n?.router?.(t);return{providers:s?["openai"]:providersOf(t,n),router:s}}function routerNote({name:e,url:t,keyEnv:n}){return`The agent's model is on ${e}, which passgate reaches through its OpenAI-compatible address. To run on this machine, set OPENAI_BASE_URL=${t} and OPENAI_API_KEY=$${n}.`}function toolNotes(e){if("problem"in e){return["",`The agent's tools could not be listed, so readOnly is a guess from common names. The cause: ${e.problem}`]}const{reads:t,writes:n}=(0,c.r)(e.tools);if(t.length+n.length===0)return[];return["","Confirm readOnly in the config: a call to a tool that is listed there never counts as a wrong call.",`  Taken to only read:      ${t.join(", ")||"none"}`,`  Taken to change things:  ${n.join(", ")||"none"}`]}async function repositoryOf(e){const t=await (0,l.W1)(e);const n=(0,s.relative)(process.cwd(),e).replaceAll(s.sep,"/");return t.notGit&&!n.startsWith("../")?{...t,root:process.cwd(),configPath:n}:t}function findings([e,...t]){if(!e){return["Found no agent, so this sets up an example. To name your own, pass --tools, --mcp, --command or --serve."]}const{kind:n,target:s}=describeAgent(e);const o=t.map(describeAgent).filter(e=>e.target!==s).map(({kind:e,target:t,option:n})=>n?`Also found ${e}, which ${n} ${(0,a.r7)(t)} would choose.`:`Also found ${e}: ${t}`);return[`Using ${n}: ${s}`,...(0,r.Am)(o).slice(0,e8)]}async function addWorkflow(e,{root:t,configPath:n},r,o){const i=n===e3?undefined:n;const a=i?.replace(/(\/passgate)?\.ya?ml$/,"").replace(/[^\w]+/g,"-").replace(/^-|-$/g,"");const c=(0,s.join)(t,".github/workflows",a?`passgate-${a}`:"passgate");const l=e.isTaken(`${c}.yaml`)?`${c}.yaml`:`${c}.yml`;const p=!e.isTaken(l);const u=e.isTaken((0,s.join)(t,h));const d=o||u?undefined:await publishedAction(t);const m=`./${h}`;e.add(l,workflowTemplate({uses:d??m,name:a,config:i,...r}));if(!p&&!o)return;if(!d)e.add((0,s.join)(t,h),actionFiles());if(!p)e.notes.push(`To run the copy, the workflow's passgate step needs "uses: ${m}".`);else e.notes.push(d?sharingNote(d):e7,"For pull requests, add the secrets that the workflow names.")}function sharingNote(e){return`The workflow uses ${e}. If that repository is private, this one must be private too and have the same owner, and that one must allow it under Settings > Actions > General > Access. Otherwise run: passgate init --copy-action`}},68931:(e,t,n)=>{n.d(t,{M:()=>parseRemote});const s=/^(?:(https?):\/\/(?:[^@/]*@)?([^/]+)|ssh:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?|(?:[^@/]*@)?([^:/]+):)\/?([^/]+)\/([^/]+?)(?:\.git)?\/?$/;function parseRemote(e=""){const[,t="https",n,r,o,i,a]=s.exec(e)??[];const c=n??r??o;if(!c||!i||!a)return undefined;return{server:n||c.includes(".")?`${t}://${c}`:undefined,owner:i,repo:a}}}};
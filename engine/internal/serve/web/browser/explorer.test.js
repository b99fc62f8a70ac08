// Uses the explorer as a person would, in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, serve } from "./programs.js";

const markup = `</script><img src=x onerror="console.error('ran')">`;
const files = {
  "go.mod": "module example.com/shop\n\ngo 1.22\n",
  "main.go": 'package main\n\nimport "example.com/shop/billing"\n\nfunc main() { billing.Checkout() }\n',
  "billing/checkout.go": 'package billing\n\nimport "example.com/shop/store"\n\n' +
    `// Checkout takes the payment. ${markup}\nfunc Checkout() {\n\tchargeCard()\n\tstore.Save()\n}\n\nfunc chargeCard() {}\n\nfunc forgotten() {}\n`,
  "billing/rates.go": "package billing\n\nfunc Rate() int { return 1 }\n",
  "api/api.go": 'package api\n\nimport "net/http"\n\nfunc Mount() { http.HandleFunc("POST /checkout", pay) }\n\nfunc pay(http.ResponseWriter, *http.Request) {}\n',
  "store/store.go": "package store\n\nfunc Save() {}\n",
  "store/broken.go": "package store\n\nfunc Broken( {\n",
};

const scratch = mkdtempSync(join(tmpdir(), "explorer-"));
const root = join(scratch, "shop");
const options = { cwd: root, env: { HOME: join(scratch, "home"), PATH: process.env.PATH } };
const run = (...args) => execFileSync(process.env.CBM_BINARY, args, options);
const git = (...args) => execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], options);
let stop, browser, address;

before(async () => {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message=Start");
  run("cli", "remember", "--title", "Retries", "--text", `chargeCard is never retried. ${markup}`);
  [{ address, stop }, browser] = await Promise.all([serve(options), launchBrowser()]);
});

after(async () => {
  await browser?.close();
  await stop?.();
  rmSync(scratch, { recursive: true, force: true });
});

/** Runs steps on a new page, which must log no error and ask nothing of any other address. */
async function visit(start, steps, { prepare, locale = "en-US" } = {}) {
  const page = await browser.newPage({ locale });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => [start.split("#")[0], "data:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(start);
  const label = (name) => page.locator("#labels").getByText(name, { exact: true });
  const inPanel = (text) => page.locator("#panel").getByText(text).first().waitFor();
  await steps({ page, label, inPanel });
  await page.close();
  assert.deepEqual(faults, []);
}

test("drills down from packages to a symbol's source, and back", () => visit(address, async ({ page, label, inPanel }) => {
  await label("billing").click();
  await inPanel("Used by (1)");
  await label("billing").dblclick();
  await label("checkout.go").dblclick();
  await label("Checkout").click();
  await inPanel("store.Save()");
  await inPanel(markup);
  await inPanel("Callees (2)");
  await inPanel("by scope or import");
  assert.doesNotMatch(page.url(), /token/);
  await page.reload();
  await inPanel("Callees (2)");
  await page.goBack();
  await label("rates.go").waitFor();
}));

test("searches by keyboard, and shows memories as text", () => visit(address, async ({ page, label, inPanel }) => {
  await label("billing").waitFor();
  await page.keyboard.type("/chargec");
  await page.getByRole("option", { name: /chargeCard/ }).waitFor();
  await page.keyboard.press("Enter");
  await inPanel(`chargeCard is never retried. ${markup}`);
  await label("Checkout").waitFor();
  await page.keyboard.press("Backspace");
  await label("forgotten").waitFor();
  await page.getByText("Filters").first().click();
  await page.getByLabel("Function").uncheck();
  await label("forgotten").waitFor({ state: "detached" });
}));

test("draws the graph, and turns it", () => visit(address, async ({ page, label }) => {
  await label("billing").waitFor();
  await page.locator("#labels").evaluate((labels) => (labels.hidden = true));
  const picture = () => page.locator("#canvas").screenshot();
  const resting = await picture();
  await page.keyboard.press("ArrowLeft");
  assert.notDeepEqual(await picture(), resting);
  await page.keyboard.press("0");
  assert.deepEqual(await picture(), resting);
}));

test("runs a query into a table and onto the graph, and explains a bad one", () => visit(address, async ({ page, label, inPanel }) => {
  await page.getByRole("button", { name: "Query" }).click();
  await page.getByLabel("Cypher").fill("MATCH (a)-[r:CALLS]->(b {name: 'Save'}) RETURN a, r, b");
  await page.keyboard.press("Control+Enter");
  await page.getByRole("cell", { name: "Checkout" }).waitFor();
  await label("Save").waitFor();
  await page.getByLabel("Cypher").fill("MATCH (a RETURN a");
  await page.keyboard.press("Control+Enter");
  await page.locator("#panel .error").waitFor();
  await page.getByRole("button", { name: "Projects" }).click();
  await inPanel("Up to date");
  await label("shop").waitFor();
}));

test("sees an edit arrive, and lays overlays over it", () => visit(`${address}&place=file:store/store.go`, async ({ page, label, inPanel }) => {
  await label("Save").waitFor();
  appendFileSync(join(root, "store/store.go"), "\nfunc Load() { Save() }\n");
  await label("Load").waitFor();
  await page.locator("#crumbs").getByText("shop").click();
  for (const [overlay, found, marked] of [["impact", "store.Load", "store (1)"], ["dead", "billing.forgotten", "billing (1)"], ["gaps", "broken.go", "store (1)"], ["hotspots", "store.Save", "store (1)"]]) {
    await page.getByLabel("Overlay").selectOption(overlay);
    await inPanel(found);
    await label(marked).waitFor();
  }
}));

test("lists the uses of what is not a function", () => visit(address, async ({ page, label, inPanel }) => {
  await page.getByRole("button", { name: "Query" }).click();
  await page.getByRole("button", { name: "Routes" }).click();
  await label("POST /checkout").click();
  await inPanel("Used by (1)");
  await inPanel("api.pay");
}));

test("works without WebGL, and says so", () => visit(address, async ({ page, label, inPanel }) => {
  await page.getByText("no WebGL").waitFor();
  await label("store").click();
  await inPanel("Used by (1)");
}, { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) }));

test("speaks the browser's language", () => visit(address, ({ inPanel }) => inPanel("当前显示"), { locale: "zh-CN" }));

test("adds the first project from an empty page", async () => {
  const empty = await serve({ cwd: mkdtempSync(join(scratch, "empty-")), env: { ...options.env, HOME: join(scratch, "new-home") } });
  await visit(empty.address, async ({ page, label }) => {
    await page.getByText("No project is indexed yet").waitFor();
    await page.getByLabel("full path").fill(root);
    await page.keyboard.press("Enter");
    await label("billing").waitFor();
  }).finally(empty.stop);
});

test("tells a browser that has no key how to get one", async () => {
  const page = await browser.newPage();
  await page.goto(address.split("#")[0]);
  assert.match(await page.getByRole("alert").innerText(), /codebase-memory-mcp ui/);
  await page.close();
});

test("an exported file works by itself", () => {
  const file = join(scratch, "shop.html");
  run("export", "--format", "html", "--out", file);
  return visit(pathToFileURL(file).href, async ({ page, label, inPanel }) => {
    await label("billing").dblclick();
    await label("rates.go").waitFor();
    await page.getByRole("combobox", { name: "Search" }).fill("checkout");
    await page.getByRole("option", { name: /billing\.Checkout/ }).click();
    await inPanel(markup);
    await inPanel("Callees (2)");
    await page.getByRole("button", { name: "Notes" }).click();
    await inPanel("Retries");
  });
});

import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { short } from "./blocks.tsx";

/** A page that is whole in itself: it loads nothing, and runs no script but the one given. */
export function htmlDocument(
  title: string,
  css: string,
  body: VNode,
  script?: { text: string; hash: string },
): string {
  const policy = [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    ...(script ? [`script-src '${script.hash}'`] : []),
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return [
    "<!doctype html>",
    '<html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">',
    '<link rel="icon" href="data:,">',
    renderToString(<title>{short(title, 120)} · passgate</title>),
    `<style>${css}</style></head><body>`,
    renderToString(body),
    `${script ? `<script>${script.text}</script>` : ""}</body></html>\n`,
  ].join("\n");
}

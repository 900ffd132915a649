// The sheet's style. A state's class sets --state, which whatever lies within it is coloured by.
#include "studio/sheet/page.h"

const char *const sheet_style[] = {
    ":root{color-scheme:light dark;--paper:#f6f5fa;--card:#fff;--ink:#1b1830;--quiet:#5f5b78;"
    "--line:#dddae8;--accent:#5244c9;--good:#13703f;--bad:#b81f33;--wary:#8a5600}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--paper:#12101f;--card:#1c1a2e;"
    "--ink:#efedfb;--quiet:#a5a1c2;--line:#35314f;--accent:#a79cff;--good:#5fd896;--bad:#ff8793;"
    "--wary:#f5bd55}}\n"
    ".good{--state:var(--good)}.bad{--state:var(--bad)}.wary{--state:var(--wary)}"
    ".idle{--state:var(--quiet)}\n",

    "*{box-sizing:border-box;margin:0;min-width:0;print-color-adjust:exact;"
    "-webkit-print-color-adjust:exact}\n"
    "body{max-width:74rem;margin:auto;padding:1.25rem;background:var(--paper);color:var(--ink);"
    "font:15px/1.45 Inter,system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "code,pre,.changes{font:.86em/1.5 ui-monospace,Menlo,Consolas,monospace}\n"
    "pre{white-space:pre-wrap;padding:.5rem .65rem;border-radius:6px;background:var(--paper)}\n"
    "small,figcaption,dt,.quiet{color:var(--quiet);font-size:.82rem;font-weight:400}\n"
    "a{color:inherit}ul{padding:0;list-style:none}\n"
    "h1{font-size:1.25rem}h2{font-size:1.35rem}h3{font-size:1.02rem;margin-bottom:.5rem}"
    "h4{font-size:.9rem;margin:.8rem 0 .2rem}\n"
    "h2 small,h3 small,h4 small{display:inline-block;margin-left:.35rem}\n"
    "main,article{display:grid;gap:1.15rem}article{margin-top:1.5rem}main>section:first-child"
    "{margin-top:1.15rem}\n",

    "header,.finding,.cards>section,details{background:var(--card);border:1px solid var(--line);"
    "border-radius:10px;padding:1rem 1.15rem}\n"
    "header{display:grid;gap:.5rem;border-top:6px solid var(--state)}\n"
    ".verdict{color:var(--state);font-size:2rem;font-weight:800;line-height:1.1}\n"
    ".hash{color:var(--quiet)}.hash b{color:var(--ink)}\n"
    ".reasons{list-style:disc;padding-left:1.2rem}\n"
    "figcaption::first-letter"
    "{text-transform:uppercase}\n"
    ".stages{display:flex;flex-wrap:wrap;gap:.35rem}\n"
    ".stages li{color:var(--state);border:1px solid;border-radius:1rem;padding:.1rem .65rem;"
    "font-size:.82rem;font-weight:600}\n"
    ".stages .idle{border-color:var(--line);font-weight:400}"
    "header .stages .bad{background:var(--state);color:var(--card)}\n",

    "img{display:block;width:100%;height:auto;border-radius:8px}figcaption{margin-top:.2rem}\n"
    ".stills{display:grid;gap:.4rem .75rem;grid-template-columns:2.14fr 1fr}"
    ".stills>:first-child{grid-row:span 2}\n"
    ".story{display:grid;gap:.4rem .75rem;grid-template-columns:repeat(3,1fr)}\n"
    ".row{display:grid;gap:.75rem;grid-template-columns:repeat(auto-fit,minmax(min(12rem,46%),1fr))"
    "}"
    ".row>figure{max-width:32rem}\n"
    ".play{display:grid;gap:1.25rem;grid-template-columns:3fr 2fr;align-items:start}\n"
    ".cards{display:grid;align-items:start;gap:.75rem;grid-template-columns:repeat(auto-fit,minmax("
    "min(24rem,100%),"
    "1fr))}"
    ".cards:not(:has(*)){display:none}.cards .wide{grid-column:1/-1}\n",

    ".finding{display:flex;gap:1.15rem;border-left:6px solid var(--state)}\n"
    ".finding>div{flex:1;display:grid;gap:.4rem;align-content:start}.finding>figure{flex:0 0 42%}\n"
    ".label{color:var(--state);font-size:.82rem;font-weight:700}"
    ".message{font-size:1.05rem;font-weight:650}\n"
    ".frame{display:block;position:relative}\n"
    ".mark{position:absolute;border:3px solid #ff3df0;border-radius:8px;"
    "box-shadow:0 0 0 2px #000,inset 0 0 0 2px #fff}\n",

    ".figures{display:grid;grid-template-columns:repeat(5,auto);gap:.5rem}"
    ".figures dd{font-size:1.3rem;font-weight:700}\n"
    "table{width:100%;border-collapse:collapse;font-size:.86rem;font-variant-numeric:tabular-nums}"
    "\n"
    "th,td{text-align:left;vertical-align:top;padding:.12rem .6rem .12rem 0;font-weight:400}"
    "thead th{color:var(--quiet)}\n"
    ".chart th{width:5.5rem;white-space:nowrap}.chart "
    "td:last-child{width:6.6rem;white-space:nowrap;"
    "padding-right:0}\n"
    ".track{vertical-align:middle}.track span{display:block;position:relative;height:10px;"
    "border-radius:5px;background:var(--line)}\n"
    ".track i{position:absolute;top:0;height:100%;border-radius:5px;"
    "background:var(--state,var(--accent))}\n"
    ".track .span{opacity:.45}.track .dot{width:10px;margin-left:-5px}"
    ".track .rule{top:-6px;height:22px;width:1px;background:var(--ink)}\n"
    ".costs{table-layout:fixed}.costs tr>:first-child{width:4rem}.costs td{padding-bottom:.4rem}"
    ".costs .track span{height:5px}.limits tr>:first-child{width:11rem}\n"
    ".list tbody tr{border-top:1px solid var(--line)}.list .bad{color:var(--state)}\n"
    ".changes{margin-top:.6rem}.changes li{padding:.05rem .6rem;border-left:3px solid var(--state)}"
    ".changes .idle{border:0;padding:.3rem 0 0;color:var(--state)}\n"
    "summary{cursor:pointer;font-weight:600}details th{width:7rem;color:var(--quiet)}\n",

    "@media screen and (max-width:44rem){body{padding:.7rem}.play{grid-template-columns:1fr}"
    ".stills,.story{grid-template-columns:1fr 1fr}.stills>:first-child{grid-area:auto/span 2}"
    ".finding{flex-direction:column}.finding>figure{flex:none}.verdict{font-size:1.6rem}"
    "h2 small,h3 small{display:block;margin:0}}\n"
    "@media print{html{font-size:12px}body{font-size:1rem;padding:0;background:none}"
    "header,section,figure,tr{break-inside:avoid}h2,h3{break-after:avoid}"
    "details:not([open]){display:none}}\n",

    NULL};

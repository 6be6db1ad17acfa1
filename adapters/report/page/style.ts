export const LANE_HEIGHT_PX = 30
/** Neighbours differ in hue, and each bears dark text. */
export const REVISION_COLOURS = ['#cfe2fb', '#fbe3b4', '#cdebd3', '#e4d6f7', '#c5ebee', '#f0ecb0']

/**
 * A choice in a menu sets a property on all that can be filtered, and that choice's own rule unsets it on what
 * matches. Any property that is still set hides the element. `:where` lets the choice's rule win.
 */
const FILTERING = `
:where(.filters:has(.by-cluster :checked:not([value=""]))) ~ * .filtered { --other-cluster: none }
:where(.filters:has(.by-object :checked:not([value=""]))) ~ * .filtered { --other-object: none }
.folded { --folded: none }
.filters:has(.unfold-all:checked) ~ * .folded, header:has(:checked) + ol .folded { --folded: initial }
.filters:has(.unfold-all:checked) ~ * .fold, .filters:has(option:checked:not([value=""])) ~ * .count { display: none }
.story .filtered, .lanes .filtered { display: var(--other-cluster, var(--other-object, var(--folded, block))) }
.story li.filtered:has(> :target) { display: block }
.revisions .filtered { display: var(--other-cluster, table-row) }
`

export const STYLE = `
* { box-sizing: border-box }
html { scroll-padding: 56px 0 42vh }
body { margin: 0; padding: 0 24px 42vh; font: 14px/1.45 system-ui, sans-serif; color: #1d2733; background: #fff }
h1 { font-size: 19px; margin: 18px 0 2px; overflow-wrap: anywhere }
h2 { font-size: 16px; margin: 18px 0 4px }
h3 { font-size: 14px; margin: 8px 0 4px; overflow-wrap: anywhere }
small { font-size: 12px; font-weight: 400; color: #46515d }
article + article { margin-top: 40px; border-top: 2px solid #d5dbe1 }
:focus-visible { outline: 2px solid #2470d6; outline-offset: -1px }
p { margin: 4px 0; color: #55616e }
pre { margin: 8px 0; font: 12px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
.good { color: #17753a } .bad { color: #c21f2f }
summary { cursor: pointer; color: #55616e; font-size: 12px }
.failure { margin: 8px 0; padding: 2px 14px 6px; border-left: 4px solid #c21f2f; background: #fdf1f2 }
.frame { max-height: 60vh; overflow: auto; border: 1px solid #d5dbe1; border-radius: 6px; isolation: isolate }
.chart { display: flex; align-items: start; margin-bottom: 6px }
.names { position: sticky; left: 0; z-index: 1; flex: none; max-width: 180px; border-right: 1px solid #d5dbe1; background: #f6f8fa; font-weight: 600 }
.names div { height: ${LANE_HEIGHT_PX}px; padding: 0 12px; line-height: ${LANE_HEIGHT_PX}px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.from-end { flex-direction: row-reverse } .from-end .names { order: 1 }
.lanes { position: relative; flex: 1 0 auto; background: repeating-linear-gradient(#fff 0 ${LANE_HEIGHT_PX - 1}px, #e7ebef ${LANE_HEIGHT_PX - 1}px ${LANE_HEIGHT_PX}px) }
.tick { position: absolute; top: 7px; bottom: 0; padding-left: 4px; border-left: 1px dotted #b9c2cb; color: #55616e; font-size: 11px; white-space: nowrap }
.mark { display: inline-block; width: 10px; height: 16px; border-radius: 2px; vertical-align: middle; text-decoration: none }
.lanes .mark { position: absolute }
a.mark:hover, a.mark:focus { outline: 2px solid #1d2733; outline-offset: 1px }
.user { background: #55616e } .write { background: #2470d6 } .system { background: #c3cbd3 } .delete { background: #8040c0 }
.lanes .system { width: 3px; border-radius: 0 }
.call { background: #0d8a8a }
.refused { border: 2px solid #c21f2f; background: #fff }
.event, .warning { height: 10px; margin-top: 3px; border-radius: 50%; background: #17753a } .warning { background: #e08a00 }
.fault { background: #c21f2f; border-radius: 0; clip-path: polygon(50% 0, 100% 100%, 0 100%) }
.crash { width: 4px; border-radius: 0; background: repeating-linear-gradient(#c21f2f 0 6px, transparent 6px 9px) }
.step { width: 22px; height: 18px; background: #e7ebef; color: #1d2733; font-size: 11px; line-height: 18px; text-align: center }
.step.failed { background: #c21f2f; color: #fff; font-weight: 700 }
.failing { position: absolute; top: ${LANE_HEIGHT_PX}px; right: 0; bottom: 0; background: #c21f2f14 }
.legend { font-size: 12px } .legend span { margin-right: 14px; white-space: nowrap }
.detail { display: none; position: fixed; z-index: 3; inset: auto 0 0; height: 40vh; padding: 14px 24px; overflow: auto; border-top: 2px solid #1d2733; background: #f6f8fa }
.detail:target { display: block }
.detail h2 { font-size: 14px; margin: 0 60px 6px 0; overflow-wrap: anywhere }
.close { float: right }
ins, del { display: block; text-decoration: none } ins { background: #dff5e4 } del { background: #fde3e5 }

.revisions table { min-width: 100%; border-collapse: separate; border-spacing: 0; font-size: 12px; white-space: nowrap }
.revisions th { padding: 3px 8px; text-align: left; background: #f6f8fa }
.revisions thead th { position: sticky; top: 0; z-index: 2; font-size: 11px; font-weight: 400; color: #55616e }
.revisions th[scope=row] { position: sticky; left: 0; z-index: 1; width: 110px; min-width: 110px; max-width: 110px; padding: 3px 12px; white-space: normal; overflow-wrap: anywhere; border-right: 1px solid #d5dbe1; font-size: 14px; font-weight: 600; color: inherit }
.revisions thead th[scope=row] { z-index: 3 }
.revisions td { padding: 3px 6px; border: solid #fff; border-width: 2px 0 0 2px; border-radius: 5px }
.revisions td span { position: sticky; left: 118px; display: inline-block }
.rollout td { vertical-align: top } .rollout small { display: block; line-height: 1.25 }
.revision-none { background: #e7ebef }
${REVISION_COLOURS.map((colour, i) => `.revision-${i} { background: ${colour} }`).join(' ')}
.troubled { box-shadow: inset 0 0 0 2px #c21f2f } .troubled small:last-child { color: #9c1020; font-weight: 600 }

.chapter { border-top: 1px solid #e7ebef }
.chapter header { display: flex; flex-wrap: wrap; gap: 0 16px; align-items: baseline; justify-content: space-between }
.chapter h3 { margin: 5px 0 } .chapter h3:target { background: #fff6d6 }
.number { display: inline-block; min-width: 24px; margin-right: 4px; padding: 0 4px; border-radius: 3px; background: #e7ebef; font-size: 12px; text-align: center }
.failed .number { background: #c21f2f; color: #fff } .failed h3 small { color: #c21f2f; font-weight: 600 }
.chapter ol { margin: 0; padding: 0; list-style: none }
.line { display: grid; grid-template-columns: 96px 84px 18px minmax(0, 1fr); gap: 0 4px; padding: 2px 0; color: inherit; font-size: 13px; text-decoration: none; overflow-wrap: anywhere }
.line:hover, li:has(> :target) .line { background: #eef3fa }
.line time { padding-right: 10px; color: #55616e; text-align: right; font-variant-numeric: tabular-nums }
.line .mark { height: 12px; margin-top: 4px } .line .event, .line .warning { height: 10px }
.line b, .where { font-weight: 600 } .gist, .folded .line { color: #55616e }
.fold { color: #55616e; font-size: 12px; cursor: pointer }

.filters { position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 6px 18px; align-items: center; padding: 8px 0; background: #fff }
.filters select, .filters button { max-width: min(340px, 70vw); padding: 3px 8px; border: 1px solid #aab4be; border-radius: 4px; background: #f6f8fa; color: inherit; font: inherit }
${FILTERING}
`

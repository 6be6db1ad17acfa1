export const LANE_HEIGHT_PX = 38

export const STYLE = `
* { box-sizing: border-box }
body { margin: 0; padding: 20px 24px 42vh; font: 14px/1.45 system-ui, sans-serif; color: #1d2733; background: #fff }
h1 { font-size: 19px; margin: 18px 0 2px; overflow-wrap: anywhere }
h2 { font-size: 14px; margin: 0 60px 6px 0; overflow-wrap: anywhere }
p { margin: 4px 0; color: #55616e }
pre { margin: 8px 0; font: 12px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
.passed { color: #17753a } .broken { color: #c21f2f }
.failure { padding: 10px 14px; border-left: 4px solid #c21f2f; background: #fdf1f2 }
.chart { display: flex; margin: 12px 0 8px; border: 1px solid #d5dbe1; border-radius: 6px; overflow: hidden }
.names { flex: none; max-width: 180px; border-right: 1px solid #d5dbe1; background: #f6f8fa; font-weight: 600 }
.names div { height: ${LANE_HEIGHT_PX}px; padding: 0 12px; line-height: ${LANE_HEIGHT_PX}px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.scroll { flex: auto; overflow-x: auto }
.scroll.from-end { direction: rtl }
.lanes { position: relative; direction: ltr; min-width: 100%; background: repeating-linear-gradient(#fff 0 ${LANE_HEIGHT_PX - 1}px, #e7ebef ${LANE_HEIGHT_PX - 1}px ${LANE_HEIGHT_PX}px) }
.tick { position: absolute; top: 10px; bottom: 0; padding-left: 4px; border-left: 1px dotted #b9c2cb; color: #55616e; font-size: 11px; white-space: nowrap }
.mark { display: inline-block; width: 10px; height: 16px; border-radius: 2px; vertical-align: middle; text-decoration: none }
.lanes .mark { position: absolute }
a.mark:hover, a.mark:focus { outline: 2px solid #1d2733; outline-offset: 1px }
.user { background: #55616e } .write { background: #2470d6 } .system { background: #c3cbd3 } .delete { background: #8040c0 }
.call { background: #0d8a8a }
.refused { border: 2px solid #c21f2f; background: #fff }
.event, .warning { height: 10px; margin-top: 3px; border-radius: 50%; background: #17753a } .warning { background: #e08a00 }
.fault { background: #c21f2f; border-radius: 0; clip-path: polygon(50% 0, 100% 100%, 0 100%) }
.crash { width: 4px; border-radius: 0; background: repeating-linear-gradient(#c21f2f 0 6px, transparent 6px 9px) }
.step { width: 22px; height: 18px; background: #e7ebef; color: #1d2733; font-size: 11px; line-height: 18px; text-align: center }
.step.failed { background: #c21f2f; color: #fff; font-weight: 700 }
.failing { position: absolute; top: ${LANE_HEIGHT_PX}px; right: 0; bottom: 0; background: #c21f2f14 }
.legend span { margin-right: 14px; white-space: nowrap }
.detail { display: none; position: fixed; inset: auto 0 0; height: 40vh; padding: 14px 24px; overflow: auto; border-top: 2px solid #1d2733; background: #f6f8fa }
.detail:target { display: block }
.close { float: right }
ins, del { display: block; text-decoration: none } ins { background: #dff5e4 } del { background: #fde3e5 }
`

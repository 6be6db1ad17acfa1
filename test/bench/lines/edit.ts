import {
  byLabel,
  CONFIG_MAP,
  configMap,
  fleetOf,
  median,
  namespaceNamed,
  placement,
  requireCopies,
  times,
} from '../large-fleet.js'
import type { Figure, Line } from '../line.js'

const MEMBERS = 2
const NAMESPACES = 10
const MAX_RATIO = 1.5

/** Places the objects, and gives a function that edits one and times its way to the members. */
function editorOf(objects: number, perPlacement: number): (round: number) => number {
  const fleet = fleetOf(MEMBERS)
  const placements = objects / perPlacement
  const namespaceOf = (owner: number): string => `team-${Math.floor(owner / 2) % NAMESPACES}`
  const objectOf = (owner: number, index: number, value?: string) =>
    configMap(namespaceOf(owner), `app-${owner}-${index}`, `app-${owner}`, value)
  fleet.apply(times(NAMESPACES, (i) => namespaceNamed(`team-${i}`)))
  for (let owner = 0; owner < placements; owner++) {
    const own = times(perPlacement, (index) => objectOf(owner, index))
    const resourceSelectors =
      owner % 2 === 0
        ? [byLabel(`app-${owner}`)]
        : own.map(({ metadata: { name } }) => ({ ...CONFIG_MAP, name }))
    fleet.apply([...own, placement(namespaceOf(owner), `app-${owner}`, { resourceSelectors })])
  }
  fleet.settle()
  requireCopies(fleet, MEMBERS, objects * MEMBERS)
  return (round) => {
    const edited = objectOf((round * 37) % placements, round % perPlacement, `edit ${round}`)
    const startMs = performance.now()
    fleet.apply(edited)
    fleet.settle()
    const tookMs = performance.now() - startMs
    if (JSON.stringify(fleet.get(edited, { cluster: 'member-0' })?.data) !== JSON.stringify(edited.data))
      throw new Error('an edit did not reach a member')
    return tookMs
  }
}

function compare(work: string, rounds: number, perPlacement?: number): Figure & { ratio: number } {
  const editSmall = editorOf(1000, perPlacement ?? 1000)
  const editLarge = editorOf(10_000, perPlacement ?? 10_000)
  const pairs = times(rounds, (round) => [editSmall(round), editLarge(round)] as const)
  const [small, large] = [median(pairs.map(([ms]) => ms)), median(pairs.map(([, ms]) => ms))]
  return {
    work,
    measured: `${large.toFixed(2)} ms`,
    baseline: `${small.toFixed(2)} ms among 1,000`,
    result: `${(large / small).toFixed(2)} times the time`,
    ratio: large / small,
  }
}

const line: Line = async () => {
  const many = compare('One object edited among 10,000, in placements of ten', 200, 10)
  return [
    { ...many, target: `at most ${MAX_RATIO} times`, met: many.ratio <= MAX_RATIO },
    compare('One object edited among 10,000 in one placement, which rewrites its snapshot', 3),
  ]
}
export default line

import type { HistoryGenerator } from '../../generator.js'
import { definition } from '../custom-specimens.js'
import { calm } from './calm.js'
import { catalogue } from './catalogue.js'
import { facetTour } from './facets.js'
import { heirs } from './heirs.js'
import { hindrances } from './hindrances.js'
import { accountWithRepeats, faintFacets, kindFacets, oddFacets, remadeFacets } from './kind-facets.js'
import { ownItemFacets, ownPartFacets, podFacets, repeatFacets } from './pod-facets.js'
import { retries } from './retries.js'
import { selections } from './selections.js'
import { selectors } from './selectors.js'
import { specs } from './specs.js'
import { sharers, successions } from './successions.js'
import { MEMBER } from './tour.js'
import { upgrades } from './upgrades.js'

const pods = facetTour('pod facets', podFacets)
const WIDGETS_DEFINED = ['hub', MEMBER].map((cluster) => ({ cluster, apply: definition('Widget', 'v1') }))
const kinds = facetTour('kind facets', kindFacets, WIDGETS_DEFINED)

const repeated = facetTour('repeated items', [...repeatFacets, accountWithRepeats])

/** Histories that open with many steps and no fault. One that is listed twice has twice the share. */
export const tourGenerators: readonly HistoryGenerator[] = [
  ...[pods, kinds, specs, selections, retries, repeated, heirs].flatMap((each) => [each, each]),
  upgrades,
  facetTour('fine edits', [...ownItemFacets, ...faintFacets], WIDGETS_DEFINED),
  facetTour('own parts', [...ownPartFacets, ...oddFacets], WIDGETS_DEFINED),
  facetTour('remakes', remadeFacets),
  ...[calm, successions, sharers, catalogue, selectors, hindrances].flatMap((each) => [each, each]),
]

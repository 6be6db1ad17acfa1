export const PLACEMENT_SUBJECT = `
  import { placementGenerators } from './sim/fuzz/histories/placement/stories/generators.js'
  export const options = { generators: placementGenerators }
`

export const SELECTION_SUBJECT = `
  import { selectionGenerators } from './sim/fuzz/histories/placement/selection/generators.js'
  export const options = { generators: selectionGenerators }
`

export const ROLLOUT_SUBJECT = `
  import { rolloutGenerators } from './sim/fuzz/histories/placement/all/rollout-generators.js'
  export const options = { generators: rolloutGenerators }
`

export const CONTROLLER = 'core/controllers/placement'

export const TOUR_SUBJECT = `
  import { tourGenerators } from './sim/fuzz/histories/placement/tours/generators.js'
  export const options = { generators: tourGenerators }
`

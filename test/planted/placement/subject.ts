export const PLACEMENT_SUBJECT = `
  import { placementGenerators } from './sim/fuzz/histories/placement/generators.js'
  export const options = { generators: placementGenerators }
`

export const CONTROLLER = 'core/controllers/placement'

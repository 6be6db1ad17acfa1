export * from './kinds.generated.js'

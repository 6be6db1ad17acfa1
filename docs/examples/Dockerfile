# From the root of a checkout:
#   docker build -f docs/examples/Dockerfile -t fleetwright:0.2.0 .
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.json ./
RUN npm ci --ignore-scripts
COPY core core
COPY sim sim
COPY adapters adapters
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# A number, so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8080
# No shell in between, so that SIGTERM reaches the process.
ENTRYPOINT ["node", "/app/dist/adapters/cli/main.js"]
CMD ["--help"]

// The emulator has no GraphQL, which list_issues needs. This answers `repository.issues` from its REST API,
// checking the query against GitHub's published schema.
import { schema as published } from "@octokit/graphql-schema";
import { buildClientSchema, graphql } from "graphql";

const schema = buildClientSchema(published.json);

export function runQuery({ query, variables }, get) {
  const repository = ({ owner, name }) => ({ issues: (options) => listIssues(get, `${owner}/${name}`, options) });
  return graphql({ schema, source: query, variableValues: variables, rootValue: { repository } });
}

async function listIssues(get, repo, { orderBy, states, labels, filterBy, first, after }) {
  const sort = orderBy.field.toLowerCase().replace("_at", "");
  const list = `/repos/${repo}/issues?state=all&per_page=100&sort=${sort}&direction=${orderBy.direction.toLowerCase()}`;
  const everything = [];
  for (let page = 1; everything.length === (page - 1) * 100; page++) {
    everything.push(...(await get(`${list}&page=${page}`)));
  }
  const matching = everything
    .filter((issue) => !issue.pull_request)
    .filter((issue) => !states || states.includes(issue.state.toUpperCase()))
    .filter((issue) => !labels || issue.labels.some(({ name }) => labels.includes(name)))
    .filter((issue) => !filterBy?.since || issue.updated_at >= filterBy.since);
  const start = Number(after ?? 0);
  const nodes = matching.slice(start, start + first).map(asNode);
  const end = start + nodes.length;
  const pageInfo = {
    startCursor: String(start),
    endCursor: String(end),
    hasPreviousPage: start > 0,
    hasNextPage: end < matching.length,
  };
  return { nodes, pageInfo, totalCount: matching.length };
}

function asNode(issue) {
  return {
    databaseId: issue.id,
    number: issue.number,
    title: issue.title,
    body: issue.body ?? "",
    state: issue.state.toUpperCase(),
    createdAt: issue.created_at,
    updatedAt: issue.updated_at,
    author: { __typename: "User", login: issue.user.login },
    comments: { totalCount: issue.comments },
    labels: { nodes: issue.labels.map((label) => ({ ...label, id: label.node_id })) },
  };
}

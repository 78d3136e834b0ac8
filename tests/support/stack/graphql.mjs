// The emulator has no GraphQL. This answers the official server's queries about issues, labels and reviews from
// its REST API, checking each against GitHub's published schema.
import { schema as published } from "@octokit/graphql-schema";
import { buildClientSchema, graphql } from "graphql";

const schema = buildClientSchema(published.json);

export function runQuery({ query, variables }, rest) {
  const setState = async ({ issueId, stateReason = "REOPENED" }, state) => {
    const { url } = await findIssue(rest, issueId);
    const changed = await rest(pathOf(url), "PATCH", { state, state_reason: stateReason.toLowerCase() });
    return { issue: asIssue(changed) };
  };
  const rootValue = {
    viewer: () => rest("/user"),
    repository: ({ owner, name }) => repository(rest, `${owner}/${name}`),
    nodes: ({ ids }) => ids.map(async (id) => asIssue(await findIssue(rest, id))),
    closeIssue: ({ input }) => setState(input, "closed"),
    reopenIssue: ({ input }) => setState(input, "open"),
    addPullRequestReview: async ({ input: { pullRequestId, event, body, commitOID } }) => {
      const review = await rest(`${pullRequestId}/reviews`, "POST", { event, body, commit_id: commitOID });
      return { pullRequestReview: asReview(pullRequestId, review) };
    },
    submitPullRequestReview: async ({ input: { pullRequestReviewId, event, body } }) => {
      await rest(`${pullRequestReviewId}/events`, "POST", { event, body });
      return { pullRequestReview: { id: pullRequestReviewId } };
    },
  };
  return graphql({ schema, source: query, variableValues: variables, rootValue });
}

async function repository(rest, fullName) {
  const repo = `/repos/${fullName}`;
  const found = await rest(repo).catch(unresolved(`a Repository with the name '${fullName}'`));
  const labels = async () => (await everyRow(rest, `${repo}/labels?`)).map(asLabel);
  return {
    id: found.node_id,
    isPrivate: found.private,
    issues: (options) => listIssues(rest, repo, options),
    issue: ({ number }) =>
      rest(`${repo}/issues/${number}`).then(asIssue, unresolved(`an Issue with the number of ${number}`)),
    pullRequest: ({ number }) => pullRequest(rest, `${repo}/pulls/${number}`, number),
    labels: async (options) => page(await labels(), options),
    label: async ({ name }) => (await labels()).find((label) => label.name === name),
  };
}

// The ID of a pull request or a review is its REST path, which is all that a mutation needs.
async function pullRequest(rest, path, number) {
  await rest(path).catch(unresolved(`a PullRequest with the number of ${number}`));
  const reviews = async (options) => {
    const own = (await everyRow(rest, `${path}/reviews?`)).filter(({ user }) => user.login === options.author);
    // The server asks for one review, and counts on it being the pending one.
    own.sort((a, b) => (b.state === "PENDING") - (a.state === "PENDING"));
    return page(own.map((review) => asReview(path, review)), options);
  };
  const reviewThreads = async (options) => {
    const comments = await everyRow(rest, `${path}/comments?`);
    const withReplies = (first) => [first, ...comments.filter((one) => one.in_reply_to_id === first.id)];
    return page(comments.filter((one) => !one.in_reply_to_id).map(withReplies).map(asThread), options);
  };
  return { id: path, reviews, reviewThreads };
}

async function listIssues(rest, repo, { orderBy, states, labels, filterBy, ...paging }) {
  const sort = orderBy.field.toLowerCase().replace("_at", "");
  const list = `${repo}/issues?state=all&sort=${sort}&direction=${orderBy.direction.toLowerCase()}`;
  const matching = (await everyRow(rest, list))
    .filter((issue) => !issue.pull_request)
    .filter((issue) => !states || states.includes(issue.state.toUpperCase()))
    .filter((issue) => !labels || issue.labels.some(({ name }) => labels.includes(name)))
    .filter((issue) => !filterBy?.since || issue.updated_at >= filterBy.since);
  return page(matching.map(asIssue), paging);
}

async function findIssue(rest, id) {
  for (const { full_name } of await everyRow(rest, "/user/repos?")) {
    const issues = await everyRow(rest, `/repos/${full_name}/issues?state=all`);
    const found = issues.find((issue) => issue.node_id === id);
    if (found) return found;
  }
  throw new Error(`Could not resolve to a node with the global id of '${id}'`);
}

async function everyRow(rest, list) {
  const rows = [];
  for (let number = 1; rows.length === (number - 1) * 100; number++) {
    rows.push(...(await rest(`${list}&per_page=100&page=${number}`)));
  }
  return rows;
}

function page(all, { first, after } = {}) {
  const start = Number(after ?? 0);
  const nodes = all.slice(start, start + (first ?? all.length));
  const end = start + nodes.length;
  const pageInfo = {
    startCursor: String(start),
    endCursor: String(end),
    hasPreviousPage: start > 0,
    hasNextPage: end < all.length,
  };
  return { nodes, pageInfo, totalCount: all.length };
}

const unresolved = (what) => (error) => {
  throw error.status === 404 ? new Error(`Could not resolve to ${what}.`) : error;
};

const pathOf = (url) => new URL(url).pathname;
const asUser = ({ login }) => ({ __typename: "User", login });
const asLabel = (label) => ({ ...label, id: label.node_id });
const asReview = (pull, { id, state, html_url }) => ({ id: `${pull}/reviews/${id}`, state, url: html_url });

function asComment(comment) {
  return {
    id: comment.node_id,
    body: comment.body ?? "",
    url: comment.html_url,
    createdAt: comment.created_at,
    updatedAt: comment.updated_at,
    author: asUser(comment.user),
  };
}

function asThread(comments) {
  return {
    id: `thread-${comments[0].id}`,
    isResolved: false,
    isOutdated: false,
    isCollapsed: false,
    comments: page(comments.map((one) => ({ ...asComment(one), path: one.path, line: one.line }))),
  };
}

// The emulator has no issue fields, sub-issues or links to pull requests.
function asIssue(issue) {
  return {
    ...asComment(issue),
    __typename: issue.pull_request ? "PullRequest" : "Issue",
    databaseId: issue.id,
    number: issue.number,
    title: issue.title,
    state: issue.state.toUpperCase(),
    comments: { totalCount: issue.comments },
    labels: page(issue.labels.map(asLabel)),
    assignees: page(issue.assignees.map(asUser)),
    issueFieldValues: page([]),
    closedByPullRequestsReferences: page([]),
    subIssuesSummary: { total: 0, completed: 0, percentCompleted: 0 },
  };
}

"""Model-written, as a beginner might: loops and lists. The last of equally near centroids wins."""


def distance(a, b):
    total = 0
    for f in range(len(a)):
        total += (a[f] - b[f]) ** 2
    return total


def squared_distances(X, centroids):
    return [[distance(row, centroid) for centroid in centroids] for row in X]


def assign_clusters(X, centroids):
    labels = []
    for distances in squared_distances(X, centroids):
        best = 0
        for j in range(len(distances)):
            if distances[j] <= distances[best]:
                best = j
        labels.append(best)
    return labels


def update_centroids(X, labels, centroids):
    result = []
    for j in range(len(centroids)):
        rows = [X[i] for i in range(len(X)) if labels[i] == j]
        if rows:
            result.append([sum(column) / len(rows) for column in zip(*rows)])
        else:
            result.append(list(centroids[j]))
    return result


def inertia(X, labels, centroids):
    return sum(distance(X[i], centroids[int(labels[i])]) for i in range(len(X)))


def fit(X, centroids, max_iter=300):
    labels = assign_clusters(X, centroids)
    updates = 0
    while updates < max_iter:
        centroids = update_centroids(X, labels, centroids)
        updates += 1
        old_labels, labels = labels, assign_clusters(X, centroids)
        if list(labels) == list(old_labels):
            break
    return centroids, labels

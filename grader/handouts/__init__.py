"""What is handed out: releases, notebooks and editable copies of the course."""

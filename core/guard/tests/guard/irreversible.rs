//! What no later check can undo. These commands are judged, and never run.

use planrail_base::config::DeclaredCommand;
use planrail_guard::{HostView, Ruling};

use crate::policies::{check, project};
use crate::{approved, bash};

const ASKED: &str = r#"terraform -chdir=infra apply -auto-approve
cd src && tofu destroy
kubectl -n shop delete deployment web
kubectl apply -f k8s/
helm upgrade --install web ./chart
aws --profile prod s3 rm s3://shop/ --recursive
aws rds delete-db-instance --db-instance-identifier shop
gcloud run deploy web --source .
gh pr merge 12 --squash --admin
npx vercel --prod
npx wrangler deploy
docker compose -f dev.yml down -v
docker volume ls -q | xargs docker volume rm
docker system prune -af --volumes
npx prisma migrate reset --force
bin/rails db:drop db:create
uv run python manage.py flush --noinput
docker compose exec web python manage.py flush
docker exec db psql -U shop -c 'DROP DATABASE shop'
ssh shop 'dropdb shop'
echo 'begin; truncate items; commit;' | psql shop
sqlite3 shop.db 'delete from items'
redis-cli -n 2 FLUSHALL
./gradlew flywayClean"#;

const NOT_ASKED: &str = r#"terraform plan -destroy
terraform apply -help
kubectl get pods -n delete
kubectl apply --dry-run=client -f k8s/
helm template web ./chart
aws s3 ls s3://shop/delete-me
gh pr merge 12 --squash
docker compose down
docker compose run -v /tmp:/data web ls
docker logs dropdb
npx prisma migrate dev
python manage.py migrate
psql -c "select 'drop table items'" -c 'delete from items where id = 1'
sqlite3 /tmp/try.db 'drop table items'
git commit -m 'terraform apply'"#;

#[test]
fn a_deploy_or_a_reset_asks_and_its_harmless_neighbours_do_not() {
    check(|_| {}, &ASKED.lines().map(|command| ("ask", bash(command))).collect::<Vec<_>>());
    let host = project();
    for command in NOT_ASKED.lines() {
        let verdict = planrail_guard::judge(&bash(command), &approved("/project"), &HostView::new(&host)).verdict;
        assert_eq!(verdict.verdict, Ruling::Allow, "{command}: {}", verdict.reason);
    }
}

#[test]
fn the_config_switches_off_one_command_or_all() {
    check(|policy| policy.asks_irreversible = false, &[("opaque", bash("terraform apply"))]);
    let cases = [("pass", bash("kubectl apply -f k8s/")), ("ask", bash("kubectl delete pod web"))];
    check(|policy| policy.commands = [("kubectl apply".into(), DeclaredCommand::default())].into(), &cases);
}
